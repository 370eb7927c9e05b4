import type { Command } from 'commander';
import { resolveZone } from '@/lib/domain/periods';
import type { ImportOptions } from '@/lib/importers/format';
import { importPaths } from '@/lib/services/writing/import/import';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { importTo } from '../import-to';
import { describeImport, importWithProgress } from '../importing';
import { print } from '../output';
import { tokenOption } from '../remote';
import { tableOptionsOf, withTableOptions } from '../table-options';

type Options = CommonOptions & Partial<ImportOptions> & { to?: string; token?: string };

export function define(command: Command): void {
  withTableOptions(withCommonOptions(command))
    .summary('import result files and folders')
    .description(
      'Import results. Formats are recognised by content, at any depth. Importing the same results again changes nothing.',
    )
    .argument('<path...>', 'files or folders')
    .option('--tz <zone>', "the zone of times that state none (default: this machine's)")
    .option('--to <url>', 'send the results to a running server instead of a store')
    .addOption(tokenOption())
    .addHelpText(
      'after',
      examples(
        'import ./outputs',
        'import scores.csv --dataset news --map system=Model',
        'import scores.csv --map tags.seed=seed --map ignore=notes',
        'import ./outputs --to https://steelyard.example.com',
      ),
    )
    .action(async (paths: string[], options: Options) => {
      const settings = { ...tableOptionsOf(options), tz: resolveZone(options.tz) };
      const { to, token } = options;
      const result = await importWithProgress((onProgress) =>
        to === undefined
          ? withStore(options.db, (db) => importPaths(db, paths, settings, onProgress))
          : importTo(to, paths, { ...settings, token }, onProgress),
      );
      print(options, result, describeImport);
      if (!result.ok) process.exitCode = 2;
    });
}
