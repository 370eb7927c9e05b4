import type { Command } from 'commander';
import { backUp } from '@/lib/services/upkeep/store/copy';
import { type CommonOptions, examples, withCommonOptions, withExistingStore } from '../common';
import { print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('take a consistent copy of the store')
    .description(
      'Write a consistent copy of the store to a new SQLite file, also while it is being served. The copy is itself a store.',
    )
    .argument('<file>', 'the file to create')
    .addHelpText('after', examples('backup monday.db', 'copy --from monday.db --to restored.db'))
    .action(async (file: string, options: CommonOptions) => {
      await withExistingStore(options.db, (db) => backUp(db, file));
      print(options, { file }, () => [`Backed up to ${file}.`]);
    });
}
