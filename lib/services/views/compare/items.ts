import type { Reader } from '@/db/executor';
import { groupBy } from '@/lib/domain/group-by';
import { weightOf } from '@/lib/domain/memory';
import { scalesDiffer } from '@/lib/domain/scale';
import type { StoredSample } from '@/lib/packing/chunk';
import { align } from '@/lib/services/reading/arms/item-scores';
import { alignRuns } from '@/lib/services/reading/arms/items';
import { measureArms } from '@/lib/services/reading/arms/measure';
import { differenceOf } from '@/lib/stats/pairs';
import { numbersOf } from '@/lib/stats/passes';
import { CSV_BOM, csvRows } from '@/lib/view/csv';
import { attemptFinder, readAttempts } from './attempts';
import { bothEnds, inputExcerpts, outputExcerpts, shortened } from './excerpts';
import { changeOf } from './metric-comparison';
import type { ChangedItemsQuery } from './query';
import { readSides } from './sides';
import type { ChangedItem, ChangedItems } from './types';

const ITEMS_PER_PAGE = 25;
const BATCH_CHARACTERS = 16_000_000;
/** The inputs of a page are compared whole up to this much in all, and past it by their two ends. */
const WHOLE_INPUTS_CHARACTERS = 16_000_000;
const MAX_BATCH_ITEMS = 5_000;

/** The items whose score changed, as indexes in item order, and the means to read them. */
interface Changes extends Pick<ChangedItems, 'dataset' | 'metric'> {
  indexes: number[];
  differences: Float64Array;
  /** Null where several items are asked for and their texts are more than a batch should hold. */
  read(indexes: number[]): Promise<ChangedItem[] | null>;
}

async function readChanges(db: Reader, query: ChangedItemsQuery): Promise<Changes> {
  const { meeting } = await readSides(db, query);
  const [dataset, metric] = [meeting?.dataset ?? null, meeting?.metrics[0] ?? null];
  const none = { dataset, metric, indexes: [], differences: new Float64Array(), read: async () => [] };
  if (!meeting || metric === null) return none;
  const alignment = await alignRuns(db, meeting.runs);
  const [a, b] = await measureArms(db, meeting.arms, metric, alignment, () => true);
  const [ofA, ofB] = [a!.scores ?? a!.partScores, b!.scores ?? b!.partScores];
  if (!ofA || !ofB || scalesDiffer([a!.scale, b!.scale])) return none;

  const sides = align([ofA, ofB] as const);
  const values = sides.map((side) => numbersOf(side.values));
  const scoreOf = (side: 0 | 1, index: number) => values[side]![index]! * sides[side].scale;
  const differences = values[0]!.map((_, index) => differenceOf(scoreOf(0, index), scoreOf(1, index)));
  const { better } = meeting.readings.read(metric, meeting.runs);
  const wantsHigher = (query.change === 'better') === (better !== 'lower');
  const indexes: number[] = [];
  differences.forEach((difference, index) => {
    if (Math.abs(difference) > 0 && (!query.change || difference > 0 === wantsHigher)) indexes.push(index);
  });
  const finders = [await attemptFinder(db, a!, metric, alignment), await attemptFinder(db, b!, metric, alignment)];

  async function read(wanted: number[]): Promise<ChangedItem[] | null> {
    let characters = 0;
    function texts({ item, subset, input, expected, output }: StoredSample) {
      characters += weightOf([input, expected, output]);
      return characters > BATCH_CHARACTERS && wanted.length > 1 ? null : { item, subset, input, expected, output };
    }
    const attempts = ([0, 1] as const).map((side) =>
      wanted.map((index) => finders[side]!(sides[side].items![index]!, scoreOf(side, index))),
    );
    const samples = await Promise.all(attempts.map((own) => readAttempts(db, own, texts)));
    if (samples.includes(null)) return null;
    return wanted.map((index, at) => {
      const [inA, inB] = [samples[0]![at]!, samples[1]![at]!];
      const sideOf = (side: 0 | 1) => {
        const attempt = attempts[side]![at]!;
        return {
          item: samples[side]![at]!.item,
          score: scoreOf(side, index),
          attempts: attempt.attempts,
          task_id: attempt.run.task_id,
          position: attempt.position,
          output: samples[side]![at]!.output,
        };
      };
      const difference = differences[index]!;
      return {
        ...{ item: inB.item, subset: inB.subset, change: changeOf(difference, better), difference },
        ...{ input: inB.input ?? inA.input, expected: inB.expected ?? inA.expected, a: sideOf(0), b: sideOf(1) },
      };
    });
  }
  return { dataset, metric, indexes, differences, read };
}

/** Texts may be a word or megabytes, so a batch that proves too heavy is given up for smaller ones. */
async function* inBatches(read: Changes['read'], indexes: number[]): AsyncGenerator<ChangedItem[]> {
  for (let start = 0, size = Math.min(indexes.length, MAX_BATCH_ITEMS); start < indexes.length; ) {
    const batch = await read(indexes.slice(start, start + size));
    if (!batch) {
      size = Math.ceil(size / 4);
      continue;
    }
    start += size;
    if (weightOf(batch) < BATCH_CHARACTERS / 8) size = Math.min(2 * size, MAX_BATCH_ITEMS);
    yield batch;
  }
}

async function asExcerpts(batches: AsyncIterable<ChangedItem[]>): Promise<ChangedItem[]> {
  const items: ChangedItem[] = [];
  let held = 0;
  for await (const batch of batches) {
    for (const item of batch) {
      item.expected = shortened(item.expected);
      [item.a.output, item.b.output] = outputExcerpts(item.a.output, item.b.output);
      held += weightOf(item.input);
      items.push(item);
    }
    if (held > WHOLE_INPUTS_CHARACTERS) for (const item of items) item.input = bothEnds(item.input);
  }
  const withInput = items.filter(({ input }) => input !== null);
  for (const own of groupBy(withInput, ({ subset }) => subset).values()) {
    for (const [at, input] of inputExcerpts(own.map(({ input }) => input)).entries()) own[at]!.input = input;
  }
  return items;
}

/** One page of the items on which B scored otherwise than A. */
export async function changedItems(db: Reader, query: ChangedItemsQuery): Promise<ChangedItems> {
  const { offset = 0, limit = ITEMS_PER_PAGE } = query;
  const { dataset, metric, indexes, differences, read } = await readChanges(db, query);
  indexes.sort((a, b) => Math.abs(differences[b]!) - Math.abs(differences[a]!));
  return {
    dataset,
    metric,
    total: indexes.length,
    offset,
    limit,
    items: await asExcerpts(inBatches(read, indexes.slice(offset, offset + limit))),
  };
}

export const CHANGED_ITEMS_FORMATS = ['csv', 'jsonl'] as const;
export type ChangedItemsFormat = (typeof CHANGED_ITEMS_FORMATS)[number];

const HEADER = [
  'dataset',
  'metric',
  'subset',
  'item',
  'change',
  'difference',
  'score_a',
  'score_b',
  'input',
  'expected',
  'output_a',
  'output_b',
  'task_a',
  'task_b',
  'item_a',
];

/** Every changed item with its whole text, in item order. A bad query throws before any text. */
export async function downloadChangedItems(
  db: Reader,
  query: ChangedItemsQuery,
  format: ChangedItemsFormat,
): Promise<AsyncIterable<string>> {
  const { dataset, metric, indexes, read } = await readChanges(db, query);
  const asCells = ({ subset, item, change, difference, input, expected, a, b }: ChangedItem) => [
    ...[dataset, metric, subset, item, change, difference, a.score, b.score],
    ...[input, expected, a.output, b.output, a.task_id, b.task_id, a.item],
  ];
  async function* text() {
    if (format === 'csv') yield CSV_BOM + csvRows([HEADER]);
    for await (const batch of inBatches(read, indexes)) {
      yield format === 'csv'
        ? csvRows(batch.map(asCells))
        : batch.map((item) => `${JSON.stringify({ dataset, metric, ...item })}\n`).join('');
    }
  }
  return text();
}
