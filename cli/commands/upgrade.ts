import type { Command } from 'commander';
import { type CommonOptions, examples, withCommonOptions, withExistingStore } from '../common';
import { print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary("bring the store up to this version's format")
    .description(
      'Upgrade a store that an older version wrote, all or nothing. A SQLite file is copied first, and any command upgrades it. PostgreSQL waits until you have backed it up.',
    )
    .option('--backed-up', 'you have a backup of the PostgreSQL store')
    .addHelpText('after', examples('upgrade --backed-up --db postgres://steelyard@localhost/steelyard'))
    .action(async (options: CommonOptions & { backedUp?: boolean }) => {
      const store = await withExistingStore(options.db, async (db) => db.label, options);
      print(options, { store }, () => [`The store ${store} is up to date.`]);
    });
}
