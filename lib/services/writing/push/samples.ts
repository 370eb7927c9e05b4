import type { Db, Writer } from '@/db/executor';
import { findPushed, insertChunks, pushedKey } from '@/db/queries/chunks';
import { learnMetricSets, learnMetrics, readMetricSets } from '@/db/queries/metrics';
import { readRuns, updateRun } from '@/db/queries/runs';
import { markHeard, readRecord } from '@/db/queries/tasks';
import type { RunRow, TaskRow } from '@/db/rows';
import { pushedSamples } from '@/db/sqlite/schema';
import { Problem } from '@/lib/domain/errors';
import { checkMetricCount } from '@/lib/domain/limits';
import type { Sample } from '@/lib/domain/records';
import { type Chunk, type ChunkHead, lineOf, packChunks, type StoredSample } from '@/lib/packing/chunk';
import { canonicalJson } from '@/lib/packing/digest';
import { metricRows, metricSetRow } from '@/lib/services/figures/rows';
import { samplesAt } from '@/lib/services/reading/texts/read';
import { placeChunks } from '../ingest/staging';
import { writeTask } from '../steps/hold';
import type { Pushed } from './answers';
import type { BatchLine } from './batch';

/** The order of an object's keys is not content. */
export const contentOf = (sample: Sample | StoredSample) => canonicalJson([JSON.parse(lineOf(sample)), sample.scores]);

/** `earlierLine` is where the same batch has the sample too. */
export function otherContent(line: number, item: string, earlierLine?: number): Problem {
  return new Problem(
    'conflict',
    `line ${line}: item: ${JSON.stringify(item)} was sent ${earlierLine ? `on line ${earlierLine}` : 'before'} with other content. A sample never changes; send a new attempt with its own "repeat".`,
    { line, field: 'item' },
  );
}

export const sealedAlready = ({ id, status }: TaskRow) =>
  new Problem('conflict', `Task ${id} is ${status} and its report is sealed. Send new results as a new task.`);

export function requirePushed({ id, origin }: TaskRow): void {
  if (origin !== 'push')
    throw new Problem('conflict', `Task ${id} was imported from files, so it takes no pushed samples.`);
}

function requireSame({ line, sample }: BatchLine, earlier: Sample | StoredSample, earlierLine?: number): void {
  if (contentOf(sample) !== contentOf(earlier)) throw otherContent(line, sample.item, earlierLine);
}

/** Only the runs that the batch has lines for. */
export function linesByRun(runs: readonly RunRow[], batch: readonly BatchLine[]): [RunRow, BatchLine[]][] {
  const byDataset = new Map(runs.map((run): [string, [RunRow, BatchLine[]]] => [run.dataset, [run, []]]));
  for (const entry of batch) {
    const { line, dataset } = entry;
    if (!byDataset.get(dataset)?.[1].push(entry)) {
      const cause = `${JSON.stringify(dataset)} is not one of the task's (${[...byDataset.keys()].join(', ')})`;
      throw new Problem('invalid', `line ${line}: dataset: ${cause}`, { line, field: 'dataset' });
    }
  }
  return [...byDataset.values()].filter(([, lines]) => lines.length > 0);
}

export const metricsIn = (packed: readonly Chunk[]) =>
  packed.flatMap((chunk) => (JSON.parse(chunk.head) as ChunkHead).metrics.map(([metric]) => metric));

/** The lines that the run does not have yet, by key. */
async function unseen(tx: Writer, run: RunRow, lines: readonly BatchLine[]): Promise<Map<string, BatchLine>> {
  const fresh = new Map<string, BatchLine>();
  for (const line of lines) {
    const key = pushedKey(line.sample);
    const earlier = fresh.get(key);
    if (earlier) requireSame(line, earlier.sample, earlier.line);
    else fresh.set(key, line);
  }
  if (run.samples === 0) return fresh;
  const found = (await findPushed(tx, run.key, [...fresh.keys()])).sort((a, b) => a.position - b.position);
  let at = 0;
  for await (const { sample } of samplesAt(
    tx,
    run.key,
    found.map(({ position }) => position),
  )) {
    const key = found[at++]!.sample;
    requireSame(fresh.get(key)!, sample);
    fresh.delete(key);
  }
  return fresh;
}

/** Samples that have been written past the end of a run, and the metrics that they have. */
interface Growth {
  run: RunRow;
  samples: number;
  metrics: Iterable<string>;
}

async function append(tx: Writer, run: RunRow, fresh: Map<string, BatchLine>): Promise<Growth> {
  const packed = await packChunks([...fresh.values()].map(({ sample }) => sample));
  await insertChunks(tx, placeChunks(packed, run.key, run.samples));
  await tx.insert(
    pushedSamples,
    [...fresh.keys()].map((sample, at) => ({ run_key: run.key, sample, position: run.samples + at })),
  );
  return { run, samples: fresh.size, metrics: metricsIn(packed) };
}

/** Makes written samples part of their runs. `runs` are all of the task's. */
export async function extendRuns(tx: Writer, task: TaskRow, runs: RunRow[], growths: readonly Growth[]) {
  const known = await readMetricSets(
    tx,
    runs.map((run) => run.metric_set_key),
  );
  const grown = new Map<RunRow, string[]>();
  for (const { run, samples, metrics: sent } of growths) {
    run.samples += samples;
    const before = known.get(run.metric_set_key)!;
    const metrics = [...new Set([...before, ...sent])];
    if (metrics.length > before.length) grown.set(run, metrics);
  }
  if (grown.size > 0) {
    const record = (await readRecord(tx, task.key))!;
    const ids = new Set([...known.values(), ...grown.values()].flat());
    checkMetricCount(ids.size);
    await learnMetrics(tx, metricRows(record, ids));
    const sets = [...grown].map(([run, metrics]) => {
      const set = metricSetRow(record, run.dataset, metrics);
      run.metric_set_key = set.key;
      return set;
    });
    await learnMetricSets(tx, sets);
  }
  for (const { run } of growths) await updateRun(tx, run);
}

/** Stores a batch whole or not at all. An empty batch only shows that the task is alive. */
export function pushSamples(db: Db, id: string, batch: readonly BatchLine[]): Promise<Pushed> {
  async function store(tx: Writer, task: TaskRow): Promise<Pushed> {
    requirePushed(task);
    const runs = await readRuns(tx, [task.key]);
    const growths: Growth[] = [];
    for (const [run, lines] of linesByRun(runs, batch)) {
      const fresh = await unseen(tx, run, lines);
      if (fresh.size === 0) continue;
      if (task.status !== 'running') throw sealedAlready(task);
      growths.push(await append(tx, run, fresh));
    }
    if (task.status === 'running') {
      await extendRuns(tx, task, runs, growths);
      await markHeard(tx, task.key, Date.now());
    }
    const added = growths.reduce((sum, { samples }) => sum + samples, 0);
    return { task_id: id, added, unchanged: batch.length - added };
  }
  return writeTask(db, id, store, id);
}
