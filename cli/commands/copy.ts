import type { Command } from 'commander';
import { copyStore } from '@/lib/services/upkeep/store/copy';
import { plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withExistingStore, withStore } from '../common';
import { print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('copy a store between SQLite and PostgreSQL')
    .description('Copy a whole store into an empty one, all or nothing, and check every digest on the way.')
    .option('--from <store>', 'a SQLite file or a postgres:// URL (default: --db)')
    .requiredOption('--to <store>', 'a new SQLite file, or the URL of an empty database')
    .addHelpText('after', examples('copy --from steelyard.db --to postgres://steelyard@localhost/steelyard'))
    .action(async (options: CommonOptions & { from?: string; to: string }) => {
      const result = await withExistingStore(options.from ?? options.db, (from) =>
        withStore(options.to, (to) => copyStore(from, to)),
      );
      print(options, result, ({ verified }) => [`Copied. The digests of ${plural(verified, 'report')} match.`]);
    });
}
