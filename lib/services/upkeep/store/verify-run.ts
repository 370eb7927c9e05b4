import type { Reader } from '@/db/executor';
import { readColumnsOfRun } from '@/db/queries/columns';
import { countFigures, readFigures, readLayout } from '@/db/queries/figures';
import { eachGrams } from '@/db/queries/grams';
import { readMetricSetRow } from '@/db/queries/metrics';
import { hasRepeats, readItemSetRows } from '@/db/queries/runs';
import type { RunColumnRow, RunRow, TaskRow } from '@/db/rows';
import type { TaskRecord } from '@/lib/domain/records';
import type { RunRules } from '@/lib/domain/systems';
import { type ChunkScores, hashLines, headOf } from '@/lib/packing/chunk';
import { packMarks } from '@/lib/packing/chunk-marks';
import { decompress } from '@/lib/packing/compress';
import { gramsOf } from '@/lib/packing/grams';
import { SortedRun } from '@/lib/packing/sorted-run';
import { deriveRun } from '@/lib/services/figures/derive-run';
import { estimatedCost } from '@/lib/services/figures/estimated-cost';
import { withCost } from '@/lib/services/figures/pricing';
import type { Figures } from '@/lib/services/figures/run-figures';
import { recordOfRun } from '@/lib/services/figures/stored';
import { rowsOfRun } from '@/lib/services/figures/write-runs';
import { eachChunk } from '@/lib/services/reading/texts/read';

/** Another processor or version of Node.js may round the last bits of an interval otherwise. */
const ROUNDING = 1e-12;

/** Two columns hold JSON with computed numbers in it. */
const opened = (figures: Figures) => ({
  ...figures,
  detail: JSON.parse(figures.detail),
  subsets: JSON.parse(figures.subsets ?? '[]'),
});

const byName = (rows: RunColumnRow[]) => ({ columns: Object.fromEntries(rows.map((row) => [row.name, row])) });

function agree(stored: unknown, derived: unknown): boolean {
  if (stored === derived) return true;
  if (typeof stored === 'number' && typeof derived === 'number')
    return Math.abs(stored - derived) <= ROUNDING * Math.abs(derived);
  if (Buffer.isBuffer(derived)) return Buffer.isBuffer(stored) && stored.equals(derived);
  if (typeof stored !== 'object' || typeof derived !== 'object' || !stored || !derived) return false;
  const members = Object.keys({ ...stored, ...derived });
  return members.every((key) => agree(Reflect.get(stored, key), Reflect.get(derived, key)));
}

/** Throws unless `stored` has every column of `derived`, with the same value. */
export function requireAgreement(subject: string, stored: object | undefined, derived: object): void {
  if (!stored) throw new Error(`the stored ${subject} are missing`);
  for (const [column, value] of Object.entries(derived)) {
    if (!agree(Reflect.get(stored, column), value))
      throw new Error(`the stored ${subject} do not follow from the samples and the record (${column})`);
  }
}

async function* storedFilters(db: Reader, run: RunRow) {
  for await (const batch of eachGrams(db, run.key)) yield* batch;
}

/** A run's chunks without their text, once that has been hashed afresh and found to give their heads and filters. */
async function checkedChunks(db: Reader, run: RunRow) {
  const chunks: ChunkScores[] = [];
  const hashes: Buffer[] = [];
  const filters = storedFilters(db, run);
  const checkFilter = async (filter?: object) =>
    requireAgreement(`search filters of ${run.dataset}`, { filter: (await filters.next()).value }, { filter });
  for await (const [row, chunk] of eachChunk(db, run)) {
    const samples = chunk.offsets().map((offset) => chunk.sample(offset));
    const own = headOf(samples);
    const derived = { ...own, hashes: hashLines(chunk.bytes), answers: packMarks(samples, own.tags) };
    const head = JSON.parse(row.head);
    const stored = { ...head, tags: head.tags.toSorted(), hashes: row.hashes, answers: row.answers };
    requireAgreement(`items of ${run.dataset}`, stored, { ...derived, tags: derived.tags.toSorted() });
    const grams = gramsOf(chunk.bytes, row.texts.length);
    if (grams.length > 0) await checkFilter({ run_key: run.key, position: row.position, samples: row.samples, grams });
    chunks.push({ samples: row.samples, head: row.head, scores: row.scores, answers: row.answers });
    hashes.push(derived.hashes);
  }
  await checkFilter(undefined);
  return { chunks, hashes };
}

/** Derives a run as ingest does, throws where the store holds something else, and returns the run's digest. */
export async function verifyRun(
  db: Reader,
  task: TaskRow,
  record: TaskRecord,
  stored: RunRow,
  rules: RunRules,
): Promise<string> {
  const { key, dataset } = stored;
  const run = recordOfRun(record, dataset);
  const { chunks, hashes } = await checkedChunks(db, stored);
  let metrics = 0;
  async function check(figures: Figures): Promise<void> {
    metrics++;
    const row = await readFigures(db, key, figures.metric);
    requireAgreement(`figures of ${figures.metric} on ${dataset}`, row && opened(row), opened(figures));
  }
  const price = rules.systems.get(task.system)?.price;
  const estimate = price && estimatedCost(run, chunks, price);
  if (estimate) await check(estimate);
  const derived = await deriveRun(run, new SortedRun(chunks), hashes, (figures) =>
    figures.metric === estimate?.metric ? undefined : check(figures),
  );
  requireAgreement(`figures of ${dataset}`, { metrics: await countFigures(db, key) }, { metrics });

  const priced = { metrics: estimate ? withCost(derived.metrics) : derived.metrics, estimated: Boolean(estimate) };
  const rows = rowsOfRun({ key, task, record, run, derived }, rules, priced);
  const repeated = Number(await hasRepeats(db, stored));
  requireAgreement(`coverage and settings of ${dataset}`, stored, { ...rows.run, repeated });
  requireAgreement(`metrics of ${dataset}`, await readMetricSetRow(db, stored.metric_set_key), rows.metricSet);
  requireAgreement(`positions of ${dataset}`, await readLayout(db, key), rows.layout);
  requireAgreement(`columns of ${dataset}`, byName(await readColumnsOfRun(db, key)), byName(rows.columns));
  if (stored.item_set_key !== null) {
    const [set] = await readItemSetRows(db, [stored.item_set_key]);
    const items = await decompress((await derived.itemSet()).items);
    requireAgreement(`items of ${dataset}`, set && { items: await decompress(set.items) }, { items });
  }
  return derived.digest;
}
