/** A batch that is too large for one transaction, or to hold parsed. It is still stored whole or not at all. */
import { hash } from 'node:crypto';
import type { Db, Reader } from '@/db/executor';
import { findPushed, insertChunks, pushedKey } from '@/db/queries/chunks';
import { readRuns } from '@/db/queries/runs';
import { markHeard } from '@/db/queries/tasks';
import type { RunRow } from '@/db/rows';
import { pushedSamples } from '@/db/sqlite/schema';
import { checkMetricCount } from '@/lib/domain/limits';
import type { Sample } from '@/lib/domain/records';
import type { TextLine } from '@/lib/importers/parsing/lines';
import { packChunks, type StoredSample } from '@/lib/packing/chunk';
import { samplesAt } from '@/lib/services/reading/texts/read';
import { placeChunks } from '../ingest/staging';
import { LEAST_PUSHED_ROWS } from '../steps/erase';
import { type Hold, holding } from '../steps/hold';
import { inSteps } from '../steps/pace';
import type { Pushed } from './answers';
import { type BatchLine, batchParser } from './batch';
import { contentOf, extendRuns, linesByRun, metricsIn, otherContent, requirePushed, sealedAlready } from './samples';

const SLICE_CHARACTERS = 2 ** 21;

/** What the batch brings to one run. */
class Arrivals {
  /** The positions of the new samples, by key. */
  readonly positions = new Map<string, number>();
  readonly metrics = new Set<string>();
  /** Each new sample's line in the batch. */
  readonly lines: number[] = [];
  /** The lines that name a sample which has a position already. */
  readonly again: { line: number; position: number; content: string }[] = [];
}

const fingerprintOf = (sample: Sample | StoredSample) => hash('sha256', contentOf(sample), 'base64');

async function* slicesOf(texts: AsyncIterable<TextLine[]>): AsyncGenerator<BatchLine[]> {
  const parse = batchParser();
  let [slice, characters]: [BatchLine[], number] = [[], 0];
  for await (const lines of texts) {
    for (const { text, line } of lines) {
      slice.push(parse(text, line));
      characters += text.length;
    }
    if (characters < SLICE_CHARACTERS) continue;
    yield slice;
    [slice, characters] = [[], 0];
  }
  yield slice;
}

/** Gives each new sample its position, and returns their chunks. */
async function admit(db: Reader, run: RunRow, arrivals: Arrivals, lines: readonly BatchLine[]) {
  const keys = lines.map(({ sample }) => pushedKey(sample));
  const found = run.samples > 0 ? await findPushed(db, run.key, keys) : [];
  const stored = new Map(found.map(({ sample, position }) => [sample, position]));
  const start = run.samples + arrivals.lines.length;
  const fresh: Sample[] = [];
  for (const [at, { line, sample }] of lines.entries()) {
    const position = stored.get(keys[at]!) ?? arrivals.positions.get(keys[at]!);
    if (position === undefined) {
      arrivals.positions.set(keys[at]!, start + fresh.length);
      arrivals.lines.push(line);
      fresh.push(sample);
    } else arrivals.again.push({ line, position, content: fingerprintOf(sample) });
  }
  const packed = await packChunks(fresh);
  for (const metric of metricsIn(packed)) checkMetricCount(arrivals.metrics.add(metric).size);
  return placeChunks(packed, run.key, start);
}

/** In the order of the run, so that each chunk is read once however the batch is shuffled. */
async function requireSameAgain(db: Reader, hold: Hold, run: RunRow, { again, lines }: Arrivals): Promise<void> {
  const positions = again.sort((a, b) => a.position - b.position).map(({ position }) => position);
  let at = 0;
  for await (const { position, sample } of samplesAt(db, run.key, positions)) {
    const { line, content } = again[at++]!;
    if (content !== fingerprintOf(sample)) throw otherContent(line, sample.item, lines[position - run.samples]);
    await hold.keep();
  }
}

/** In the order of the index, of which each step then writes few pages. */
async function writeKeys({ step }: Hold, growing: ReadonlyMap<RunRow, Arrivals>): Promise<void> {
  const sorted = [...growing].map(([run, { positions }]) => ({ run, positions, keys: [...positions.keys()].sort() }));
  const rest = (function* () {
    for (const { run, positions, keys } of sorted)
      for (const sample of keys) yield { run_key: run.key, sample, position: positions.get(sample)! };
  })();
  let next = rest.next();
  if (next.done) return;
  await inSteps(step, LEAST_PUSHED_ROWS, async (tx, most) => {
    const rows = [];
    for (; !next.done && rows.length < most; next = rest.next()) rows.push(next.value);
    await tx.insert(pushedSamples, rows);
    return !next.done;
  });
}

/** As `pushSamples`, from lines that have not been parsed. */
export function pushInSteps(db: Db, id: string, texts: AsyncIterable<TextLine[]>): Promise<Pushed> {
  return holding(db, id, async (hold) => {
    const { task } = hold;
    requirePushed(task);
    const runs = await readRuns(db, [task.key]);
    const arrivals = new Map(runs.map((run) => [run, new Arrivals()]));
    let sent = 0;
    for await (const slice of slicesOf(texts)) {
      const placed: Awaited<ReturnType<typeof admit>> = [];
      for (const [run, lines] of linesByRun(runs, slice))
        placed.push(...(await admit(db, run, arrivals.get(run)!, lines)));
      if (placed.length > 0 && task.status !== 'running') throw sealedAlready(task);
      await hold.step((tx) => insertChunks(tx, placed));
      sent += slice.length;
    }
    for (const [run, own] of arrivals) await requireSameAgain(db, hold, run, own);
    const growing = new Map([...arrivals].filter(([, { lines }]) => lines.length > 0));
    await writeKeys(hold, growing);

    const growths = [...growing].map(([run, { lines, metrics }]) => ({ run, samples: lines.length, metrics }));
    await hold.lastStep(async (tx) => {
      await extendRuns(tx, task, runs, growths);
      if (task.status === 'running') await markHeard(tx, task.key, Date.now());
    });
    const added = growths.reduce((sum, { samples }) => sum + samples, 0);
    return { task_id: id, added, unchanged: sent - added };
  });
}
