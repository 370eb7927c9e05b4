import { join } from 'node:path';
import { metricNames } from '../data/samples';
import * as agents from '../formats/agents';
import * as frameworks from '../formats/frameworks';
import * as leaderboards from '../formats/leaderboards';
import { writeCsvTable, writeJsonLinesTable } from '../formats/tables';
import type { Bench, Section } from '../harness/context';
import { timeImport } from '../harness/importing';
import { keptFolder } from '../harness/kept';
import { runCommand } from '../harness/processes';
import { ahead, atMost, memory, type Row, size, time } from '../harness/table';

const MANY_RUNS = { runs: 700, shape: { items: 200, metrics: metricNames(16) } };
const MILLION = { items: 1_000_000, metrics: metricNames(1) };
const REAL_EXPORT_RESULTS = 20_000;

const FRAMEWORKS: [name: string, write: frameworks.Writer, parts: number, items: number][] = [
  ['lm-evaluation-harness', frameworks.writeHarness, 20, 2_500],
  ['Inspect', frameworks.writeInspect, 4, 2_500],
  ['promptfoo', frameworks.writePromptfoo, 10, 2_000],
  ['OpenCompass', frameworks.writeOpenCompass, 20, 2_500],
  ['EvalScope', frameworks.writeEvalScope, 20, 2_500],
  ['evh', frameworks.writeEvh, 20, 2_500],
  ['deepeval', agents.writeDeepeval, 4, 2_500],
  ['SWE-bench', agents.writeSweBench, 10, 500],
  ['Terminal-Bench', agents.writeTerminalBench, 10, 400],
  ['Harbor', agents.writeHarbor, 5, 400],
  ['lighteval', leaderboards.writeLighteval, 20, 2_500],
  ['HELM', leaderboards.writeHelm, 20, 2_500],
  ['Every Eval Ever', leaderboards.writeEveryEvalEver, 20, 2_500],
  ['Parquet table', leaderboards.writeParquetTable, 40, 2_500],
];

const manyRunsTable = (bench: Bench) =>
  keptFolder(bench, 'many-runs', (folder) => writeJsonLinesTable(folder, MANY_RUNS.runs, MANY_RUNS.shape));
const MANY_RUNS_SAMPLES = MANY_RUNS.runs * MANY_RUNS.shape.items;

type Case = [work: string, measure: (bench: Bench, work: string) => Promise<Row | undefined>];

async function million(bench: Bench, work: string): Promise<Row> {
  const path = keptFolder(bench, 'million', (folder) => writeJsonLinesTable(folder, 1, MILLION));
  const { row, peakMib } = await timeImport(bench, { work, path, samples: MILLION.items, rounds: 1 });
  return { ...row, targets: [...row.targets!, atMost(300e6, peakMib * 2 ** 20, size)] };
}

async function manyRuns(bench: Bench, work: string, path: string): Promise<Row> {
  return (await timeImport(bench, { work, path, samples: MANY_RUNS_SAMPLES })).row;
}

async function ownExport(bench: Bench, work: string): Promise<Row> {
  const [db, path] = [await bench.engine.create('exported'), join(bench.scratch, 'export.jsonl')];
  await runCommand(db, 'import', manyRunsTable(bench));
  await runCommand(db, 'export', path);
  return manyRuns(bench, work, path);
}

async function realExport(bench: Bench, work: string): Promise<Row | undefined> {
  const { promptfooExport: path, peers } = bench;
  if (!path) return undefined;
  const { row, ms, peakMib, storeBytes } = await timeImport(bench, { work, path, samples: REAL_EXPORT_RESULTS });
  const name = 'promptfoo';
  const targets = [
    ahead(10, ms, { name, value: peers.promptfoo_import_ms, format: time }),
    ahead(4, peakMib, { name, value: peers.promptfoo_import_mib, format: memory }),
    ahead(10, storeBytes / REAL_EXPORT_RESULTS, {
      name,
      value: peers.promptfoo_bytes_per_result,
      format: (bytes) => `${size(bytes)} a result`,
    }),
  ];
  return { ...row, targets: [...row.targets!, ...targets] };
}

const CASES: Case[] = [
  ['JSON Lines, one run, 5 metrics', million],
  ['JSON Lines, 700 runs, 20 metrics', (bench, work) => manyRuns(bench, work, manyRunsTable(bench))],
  [
    'CSV, 700 runs, 20 metrics',
    (bench, work) =>
      manyRuns(
        bench,
        work,
        keptFolder(bench, 'csv', (folder) => writeCsvTable(folder, MANY_RUNS.runs, MANY_RUNS.shape)),
      ),
  ],
  ["Steelyard's export of the same", ownExport],
  ...FRAMEWORKS.map(
    ([name, write, parts, items]): Case => [
      name,
      async (bench, work) => {
        const path = keptFolder(bench, name, (folder) => write(folder, parts, items));
        return (await timeImport(bench, { work, path, samples: parts * items })).row;
      },
    ],
  ),
  ['An export made by promptfoo itself', realExport],
];

export const section: Section = {
  async run(bench) {
    const rows: (Row | undefined)[] = [];
    for (const [work, measure] of CASES) if (bench.wants(work)) rows.push(await measure(bench, work));
    return [{ id: 'import', rows: rows.filter((row) => row !== undefined) }];
  },
};
