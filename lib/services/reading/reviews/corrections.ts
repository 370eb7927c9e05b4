/** What reviews change in a run's scores: its own marks, and the items that were called bad in any run. */
import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { decode } from '@/lib/packing/column';
import { unpackPositions } from '@/lib/packing/vector';
import { alignWhereMixed } from '../arms/items';
import type { Correction } from '../arms/within';
import { type OpenRun, openTask } from '../task/open-task';
import { type ReviewedSample, reviewedSamples } from './marks';

export interface ReviewedRun {
  open: OpenRun;
  /** By their index in the order of the scores. */
  samples: Map<number, ReviewedSample>;
  /** The item of each sorted sample; null where each item has one. */
  itemOf: Uint32Array | null;
}

export async function reviewedRun(db: Reader, open: OpenRun): Promise<ReviewedRun> {
  const byPosition = await reviewedSamples(db, open);
  const packed = byPosition.size > 0 && (await open.layout()).positions;
  const samples = new Map<number, ReviewedSample>();
  if (packed) {
    const isReviewed = new Uint8Array(open.run.samples);
    for (const position of byPosition.keys()) isReviewed[position] = 1;
    unpackPositions(packed).forEach((position, index) => {
      if (isReviewed[position]) samples.set(index, byPosition.get(position)!);
    });
  } else for (const [position, sample] of byPosition) if (position < open.run.samples) samples.set(position, sample);
  const column = open.run.samples === open.run.recorded ? null : await open.column('item');
  return { open, samples, itemOf: column && decode(column).map((mark) => mark - 1) };
}

export async function readReviewedRuns(db: Reader, runs: readonly RunRow[]): Promise<ReviewedRun[]> {
  const reviewed: ReviewedRun[] = [];
  for (const [id, own] of groupBy(runs, (run) => run.task_id))
    for (const open of (await openTask(db, id)).runs)
      if (own.some(({ key }) => key === open.run.key)) reviewed.push(await reviewedRun(db, open));
  return reviewed;
}

const ownBadItems = ({ samples, itemOf }: ReviewedRun) =>
  [...samples].flatMap(([index, { bad }]) => (bad ? (itemOf?.[index] ?? index) : []));

/**
 * For each of `runs` on one dataset, its items that are bad by the word of `sources`. They are found by the rule that
 * pairs items everywhere, which knows a pushed run's only once it is sealed.
 */
export async function badItemsOf(db: Reader, sources: readonly ReviewedRun[], runs: readonly RunRow[]) {
  const called = sources
    .map((source) => ({ run: source.open.run, items: ownBadItems(source) }))
    .filter(({ items }) => items.length > 0);
  const alignment = await alignWhereMixed(db, called.length > 0 ? [[...called.map(({ run }) => run), ...runs]] : []);
  const sealed = called.filter(({ run }) => run.item_set_key !== null);
  const bad = new Set(
    sealed.flatMap(({ run, items }) => items.map((item) => alignment.placementOf(run)?.places[item] ?? item)),
  );
  const ofRun = (run: RunRow): Set<number> => {
    if (run.item_set_key === null) return new Set(called.find((own) => own.run.key === run.key)?.items);
    const places = alignment.placementOf(run)?.places;
    if (!places) return bad;
    const own = new Set<number>();
    for (let item = 0; item < places.length; item++) if (bad.has(places[item]!)) own.add(item);
    return own;
  };
  return { count: bad.size, ofRun };
}

/** By metric, the score that reviewers agree on for each sample. */
function agreedScores({ samples }: ReviewedRun): Map<string, Map<number, number>> {
  const scores = new Map<string, Map<number, number>>();
  for (const [index, { agreed }] of samples)
    for (const [metric, said] of agreed)
      if (metric !== null && typeof said === 'number')
        scores.set(metric, (scores.get(metric) ?? new Map()).set(index, said));
  return scores;
}

/** Null where nothing changes. */
export function correctionOf(
  reviewed: ReviewedRun | undefined,
  bad: Set<number>,
  itemOf: Uint32Array | null,
): Correction | null {
  const scores = reviewed ? agreedScores(reviewed) : new Map();
  return scores.size + bad.size > 0 ? { bad, scores, itemOf } : null;
}
