/** Times the production build and prints Markdown tables. `npm run bench -- --help`; see docs/performance.md. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { type Bench, peerFigures, type Section } from './harness/context';
import { type Engine, postgresEngine, sqliteEngine } from './harness/engine';
import { describeMachine } from './harness/machine';
import { markdown, type Table, time, withPostgres } from './harness/table';
import { timed } from './harness/timing';

const SECTIONS: Record<string, () => Promise<{ section: Section }>> = {
  duckdb: () => import('./sections/duckdb'),
  import: () => import('./sections/import'),
  push: () => import('./sections/push'),
  analysis: () => import('./sections/analysis'),
  decision: () => import('./sections/decision'),
  history: () => import('./sections/history'),
  suite: () => import('./sections/suite'),
  samples: () => import('./sections/samples'),
  findings: () => import('./sections/findings'),
  reviews: () => import('./sections/reviews'),
  items: () => import('./sections/items'),
  pages: () => import('./sections/pages'),
  routes: () => import('./sections/routes'),
  commands: () => import('./sections/commands'),
  start: () => import('./sections/start'),
  browser: () => import('./sections/browser'),
  typing: () => import('./sections/typing'),
  busy: () => import('./sections/busy'),
  stalls: () => import('./sections/stalls'),
  load: () => import('./sections/load'),
  shapes: () => import('./sections/shapes'),
};

interface Options {
  large?: boolean;
  postgres?: string;
  duckdb?: string;
  peers?: string;
  promptfooExport?: string;
  only?: string;
  folder: string;
  seconds: number;
}

async function runOn(engine: Engine, section: Section, options: Options): Promise<Table[]> {
  const { folder, seconds, large = false, duckdb, promptfooExport, only = '' } = options;
  const bench: Bench = {
    ...{ engine, folder, seconds, large, duckdb, promptfooExport },
    scratch: mkdtempSync(join(folder, 'scratch-')),
    peers: options.peers ? peerFigures.parse(JSON.parse(readFileSync(options.peers, 'utf8'))) : {},
    wants: (work) => work.toLowerCase().includes(only.toLowerCase()),
  };
  try {
    return await section.run(bench);
  } finally {
    rmSync(bench.scratch, { recursive: true });
  }
}

async function measure(name: string, options: Options): Promise<Table[]> {
  const { section } = await SECTIONS[name]!();
  const tables = await runOn(sqliteEngine(join(options.folder, 'stores')), section, options);
  if (!options.postgres || section.oneEngine) return tables;
  const onPostgres = await runOn(postgresEngine(options.postgres), section, { ...options, large: false });
  if (section.tablePerEngine)
    return [...tables, ...onPostgres.map((table) => ({ ...table, id: `${table.id}-postgres` }))];
  return tables.map((table, at) => withPostgres(table, onPostgres[at]!));
}

async function main(names: string[], options: Options): Promise<void> {
  mkdirSync(options.folder, { recursive: true });
  const show = (id: string, text: string) => console.log(`## ${id}\n\n${text}\n`);
  show('machine', describeMachine());
  for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) {
    const { ms, value: tables } = await timed(() => measure(name, options));
    for (const table of tables) if (table.rows.length > 0) show(table.id, markdown(table));
    console.error(`The section ${name} took ${time(ms)}.\n`);
  }
}

await new Command('npm run bench --')
  .addArgument(new Argument('[section...]', 'the default is all of them').choices(Object.keys(SECTIONS)))
  .option('--large', 'also make and time store L, of 70,000 runs')
  .option('--postgres <url>', 'add a PostgreSQL column; databases named steelyard_bench_* are made on that server')
  .option('--duckdb <python>', 'a Python that has DuckDB, for the section of that name')
  .option('--peers <file>', "JSON with the peers' figures on this machine, for ratios")
  .option('--promptfoo-export <file>', 'an export of 20,000 results that promptfoo was timed on')
  .option('--seconds <number>', 'how long the load runs on each engine', Number, 300)
  .option('--only <text>', 'only the rows whose name holds this text')
  .option('--folder <path>', 'where generated stores and files are kept', join(tmpdir(), 'steelyard-bench'))
  .action(main)
  .parseAsync();
