import type { Db, Writer } from '@/db/executor';
import { findPushed, pushedKey } from '@/db/queries/chunks';
import { learnMetricSets, learnMetrics, readMetricSets } from '@/db/queries/metrics';
import { readRuns, updateRun } from '@/db/queries/runs';
import { markHeard, readRecord } from '@/db/queries/tasks';
import type { RunRow, TaskRow } from '@/db/rows';
import { chunks, pushedSamples } from '@/db/sqlite/schema';
import { Problem } from '@/lib/domain/errors';
import { checkMetricCount } from '@/lib/domain/limits';
import type { Sample } from '@/lib/domain/records';
import { type ChunkHead, lineOf, packChunks, type StoredSample } from '@/lib/packing/chunk';
import { canonicalJson } from '@/lib/packing/digest';
import { metricRows, metricSetRow } from '@/lib/services/figures/rows';
import { requireTask } from '@/lib/services/reading/task/find';
import { samplesAt } from '@/lib/services/reading/texts/read';
import { placeChunks } from '../ingest/staging';
import type { Pushed } from './answers';
import type { BatchLine } from './batch';

/** The order of an object's keys is not content. */
const contentOf = (sample: Sample | StoredSample) => canonicalJson([JSON.parse(lineOf(sample)), sample.scores]);

function requireSame({ line, sample }: BatchLine, earlier: Sample | StoredSample, where: string): void {
  if (contentOf(sample) === contentOf(earlier)) return;
  throw new Problem(
    'conflict',
    `line ${line}: item: ${JSON.stringify(sample.item)} was sent ${where} with other content. A sample never changes; send a new attempt with its own "repeat".`,
    { line, field: 'item' },
  );
}

/** The lines that the run does not have yet, by key. */
async function unseen(tx: Writer, run: RunRow, lines: readonly BatchLine[]): Promise<Map<string, BatchLine>> {
  const fresh = new Map<string, BatchLine>();
  for (const line of lines) {
    const key = pushedKey(line.sample);
    const earlier = fresh.get(key);
    if (earlier) requireSame(line, earlier.sample, `on line ${earlier.line}`);
    else fresh.set(key, line);
  }
  const found = (await findPushed(tx, run.key, [...fresh.keys()])).sort((a, b) => a.position - b.position);
  let at = 0;
  for await (const { sample } of samplesAt(
    tx,
    run.key,
    found.map(({ position }) => position),
  )) {
    const key = found[at++]!.sample;
    requireSame(fresh.get(key)!, sample, 'before');
    fresh.delete(key);
  }
  return fresh;
}

async function append(tx: Writer, task: TaskRow, runs: RunRow[], additions: Map<RunRow, Map<string, BatchLine>>) {
  const known = await readMetricSets(
    tx,
    runs.map((run) => run.metric_set_key),
  );
  const grown = new Map<RunRow, string[]>();
  for (const [run, fresh] of additions) {
    const packed = await packChunks([...fresh.values()].map(({ sample }) => sample));
    await tx.insert(chunks, placeChunks(packed, run.key, run.samples));
    await tx.insert(
      pushedSamples,
      [...fresh.keys()].map((sample, at) => ({ run_key: run.key, sample, position: run.samples + at })),
    );
    run.samples += fresh.size;
    const before = known.get(run.metric_set_key)!;
    const sent = packed.flatMap((chunk) => (JSON.parse(chunk.head) as ChunkHead).metrics.map(([metric]) => metric));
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
  for (const run of additions.keys()) await updateRun(tx, run);
}

/** Stores a batch whole or not at all. An empty batch only shows that the task is alive. */
export function pushSamples(db: Db, id: string, batch: readonly BatchLine[]): Promise<Pushed> {
  return db.write(async (tx) => {
    const task = await requireTask(tx, id);
    if (task.origin !== 'push')
      throw new Problem('conflict', `Task ${id} was imported from files, so it takes no pushed samples.`);
    const runs = await readRuns(tx, [task.key]);
    const byDataset = new Map(runs.map((run): [string, BatchLine[]] => [run.dataset, []]));
    for (const entry of batch) {
      const { line, dataset } = entry;
      if (!byDataset.get(dataset)?.push(entry)) {
        const cause = `${JSON.stringify(dataset)} is not one of the task's (${[...byDataset.keys()].join(', ')})`;
        throw new Problem('invalid', `line ${line}: dataset: ${cause}`, { line, field: 'dataset' });
      }
    }

    const additions = new Map<RunRow, Map<string, BatchLine>>();
    for (const run of runs.filter(({ dataset }) => byDataset.get(dataset)!.length > 0)) {
      const fresh = await unseen(tx, run, byDataset.get(run.dataset)!);
      if (fresh.size > 0) additions.set(run, fresh);
    }
    const added = [...additions.values()].reduce((sum, fresh) => sum + fresh.size, 0);
    if (task.status === 'running') {
      await append(tx, task, runs, additions);
      await markHeard(tx, task.key, Date.now());
    } else if (added > 0) {
      throw new Problem(
        'conflict',
        `Task ${id} is ${task.status} and its report is sealed. Send new results as a new task.`,
      );
    }
    return { task_id: id, added, unchanged: batch.length - added };
  }, id);
}
