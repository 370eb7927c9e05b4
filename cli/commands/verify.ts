import type { Command } from 'commander';
import { verify } from '@/lib/services/upkeep/store/verify';
import { plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withExistingStore } from '../common';
import { print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('check that sealed reports are intact')
    .description('Recompute digests and figures from the stored samples. Exits 1 if a report no longer matches.')
    .argument('[id...]', 'the reports to check (default: all)')
    .addHelpText('after', examples('verify', 'verify nightly-42 --db backup.db'))
    .action(async (ids: string[], options: CommonOptions) => {
      const result = await withExistingStore(options.db, (db) => db.snapshot((reader) => verify(reader, ids)));
      print(options, result, ({ verified, faults }) => [
        ...faults.map(({ id, reason }) => `${id}: ${reason}`),
        `${plural(verified, 'report')} checked, ${faults.length} changed or damaged.`,
      ]);
      if (!result.ok) process.exitCode = 1;
    });
}
