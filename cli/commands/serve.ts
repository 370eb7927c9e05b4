import { type Command, Option } from 'commander';
import type { Db } from '@/db/executor';
import { Problem } from '@/lib/domain/errors';
import type { TableOptions } from '@/lib/importers/format';
import { dbOption, examples } from '../common';
import { note } from '../output';
import { type ServingOptions, serveStore, withServingOptions } from '../serving';
import { providerSettingsOf, type SignInOptions, withSignInOptions } from '../sign-in-options';
import { tableOptionsOf, withTableOptions } from '../table-options';

type Options = ServingOptions & SignInOptions & TableOptions & { db: string; watch?: boolean };

/** The importers load only when there is something to import, so that a plain start is quick. */
async function importFirst(db: Db, paths: string[], options: Options) {
  const tz = (await import('@/lib/domain/periods')).resolveZone(options.tz);
  if (options.watch) {
    const { watchPaths } = await import('@/lib/services/writing/watch/start');
    const watcher = watchPaths({ ...tableOptionsOf(options), paths, db: options.db, tz, log: note });
    await watcher.ready;
    return watcher.stop;
  }
  const { importPaths } = await import('@/lib/services/writing/import/import');
  const { describeImport, importWithProgress } = await import('../importing');
  const result = await importWithProgress((onProgress) =>
    importPaths(db, paths, { ...tableOptionsOf(options), tz }, onProgress),
  );
  if (result.added.length + result.unchanged.length === 0) {
    throw new Problem('invalid', 'Nothing could be imported. Leave out the paths to serve the store as it is.');
  }
  for (const line of describeImport(result)) note(line);
}

export function define(command: Command): void {
  withTableOptions(withSignInOptions(withServingOptions(command)))
    .summary('serve the dashboard, after importing any paths')
    .description(
      'Serve the dashboard and its API. Any paths are imported first; a bad file among good ones is skipped.',
    )
    .argument('[path...]', 'result files or folders')
    .addOption(
      new Option('--watch', 'keep importing from the paths as files appear or change').conflicts([
        'system',
        'dataset',
        'map',
      ]),
    )
    .addOption(dbOption())
    .addHelpText('after', examples('serve ./outputs --watch', 'serve --public-url https://evals.example.com'))
    .action((paths: string[], options: Options) => {
      if (options.watch && paths.length === 0) throw new Problem('invalid', '--watch needs a file or folder to watch.');
      return serveStore(options.db, { ...options, provider: providerSettingsOf(options) }, async (db) =>
        paths.length > 0 ? importFirst(db, paths, options) : undefined,
      );
    });
}
