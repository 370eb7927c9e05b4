/** Results of unusual shapes, each imported as a table and then read. */
import { metricNames, NEEDLE, type RunShape } from '../data/samples';
import { TABLE_DATASET, writeJsonLinesTable } from '../formats/tables';
import type { Bench, Section } from '../harness/context';
import { type Probe, pageWith } from '../harness/http';
import { timeImport } from '../harness/importing';
import { keptFolder } from '../harness/kept';
import { withServer } from '../harness/processes';
import { type Row, time } from '../harness/table';
import { timeAfterWrite } from '../harness/touch';
import { sampleProbes } from '../probes/samples';

interface Shape extends RunShape {
  work: string;
  runs: number;
}

const SHAPES: Shape[] = [
  { work: 'Long outputs, of 20 KB', runs: 4, items: 2_000, metrics: metricNames(1), outputCharacters: 20_000 },
  { work: 'Chinese text', runs: 4, items: 25_000, metrics: metricNames(6), language: 'chinese' },
  { work: 'Sparse metrics: 10 of 500 a sample', runs: 10, items: 5_000, metrics: metricNames(500), density: 0.02 },
  { work: 'Tiny runs: 2,000 of 50 items', runs: 2_000, items: 50, metrics: metricNames(1) },
  { work: 'Subsets: 1,000 a run', runs: 10, items: 10_000, metrics: metricNames(6), subsets: 1_000 },
];

async function measure(bench: Bench, { work, runs, ...shape }: Shape): Promise<[imported: Row, read: Row]> {
  const path = keptFolder(bench, work.replace(/\W+/g, '-'), (folder) => writeJsonLinesTable(folder, runs, shape));
  const { row, db } = await timeImport(bench, { work, path, samples: runs * shape.items, rounds: 1 });
  return withServer(db, async (server) => {
    const { reportPage, samplesPage, search } = await sampleProbes(
      server,
      'run_0',
      shape.items,
      NEEDLE[shape.language ?? 'latin'],
    );
    const others: Probe[] = [
      { work: 'Dataset page', path: `/datasets/${TABLE_DATASET}`, isRight: pageWith(4, 'model_run_') },
      { work: 'Comparison page', path: '/compare?a=run_0&b=run_1', isRight: pageWith(4, 'model_run_1') },
    ];
    const read: Row = { work, cells: {}, ms: 0 };
    for (const probe of [reportPage, samplesPage, search, ...others]) {
      const { warm } = await timeAfterWrite(server, probe, TABLE_DATASET);
      read.cells[probe.work] = time(warm);
      read.ms! += warm;
    }
    return [row, { ...read, cells: { ...read.cells, Together: time(read.ms!) } }];
  });
}

export const section: Section = {
  async run(bench) {
    const pairs: [Row, Row][] = [];
    for (const shape of SHAPES) if (bench.wants(shape.work)) pairs.push(await measure(bench, shape));
    return [
      { id: 'shapes-import', rows: pairs.map(([imported]) => imported) },
      { id: 'shapes-read', rows: pairs.map(([, read]) => read) },
    ];
  },
};
