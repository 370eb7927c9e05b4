/** People's labels beside a judge's scores, and whether they stand for the whole run. */
import type { Reader } from '@/db/executor';
import { readRunReviews } from '@/db/queries/reviews';
import type { ReviewRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { failureRule, outcomeOf } from '@/lib/domain/outcome';
import { isJudgement, judgementOf, standingMarks, verdictScores } from '@/lib/domain/review';
import { type Cell, cellsOf } from '@/lib/stats/agreement';
import { labelledStart } from './draw';
import { type ScoredRun, scoresBeside } from './scored-run';

/** Calling more of the samples bad items than this is a way of choosing among them. */
const MOST_SET_ASIDE = 0.1;

export interface Labels {
  /** Only `complete` and `random` labels stand for the whole run. */
  basis: 'complete' | 'random' | 'chosen';
  /** The samples that have a label, by index. Random ones are in the order of the draw. */
  indexes: number[];
  pairAt(index: number): [judge: number, human: number];
  isGraded: boolean;
  /** The judge's grades were turned into verdicts by the metric's threshold, as the labels are verdicts. */
  isThresholded?: boolean;
  /** The ratings run the other way, and were turned round. */
  isMirrored?: boolean;
  /** Samples that were called bad items. */
  setAside: number;
  isTooSifted?: boolean;
  /** Samples with a mark that is not among these labels. */
  leftOut: number;
  markAt?(index: number): ReviewRow;
}

export const cellsOfLabels = ({ indexes, pairAt }: Labels, count = indexes.length): Cell[] =>
  cellsOf(indexes.slice(0, count).map(pairAt));

function scoredIndexes({ scores }: ScoredRun, isLabelled: (index: number) => boolean): number[] {
  const indexes: number[] = [];
  for (let at = 0; at < scores.length; at++) if (!Number.isNaN(scores[at]) && isLabelled(at)) indexes.push(at);
  return indexes;
}

/** Samples are still to come, so none of those so far stand for the run. */
export const isGrowing = ({ record }: ScoredRun) => record.status === 'running';

/** A run's marks on the judge's metric. Of several people's the first counts, as dropping disputes would flatter the judge. */
export async function readMarks(db: Reader, judge: ScoredRun, from: 'queue' | 'anywhere' = 'anywhere') {
  const { run, reading, scale } = judge;
  const rows = (await readRunReviews(db, run.task_key, run.dataset)).filter(({ metric }) => metric === reading.id);
  const histories = groupBy(rows, (row) => row.position!);
  const ends = verdictScores(judge);
  const hasScores = (marks: ReviewRow[]) => standingMarks(marks).some(({ score }) => score !== null);
  const inQueue = rows.filter((row) => row.blind);
  const areScores = [
    ...groupBy(inQueue.length > 0 || from === 'queue' ? inQueue : rows, (row) => row.position).values(),
  ].some(hasScores);
  const threshold = ends || areScores ? null : failureRule(reading, { binary: false, scale });
  const labelOf = (mark: ReviewRow) => judgementOf(mark, threshold ? { pass: 1, fail: 0 } : ends);
  const isUsable = (mark: ReviewRow) =>
    isJudgement(mark) && (mark.verdict === 'bad_item' || typeof labelOf(mark) === 'number');
  const historyAt = (index: number) => histories.get(judge.positionOf(index));
  const first = (history: ReviewRow[] | undefined) => history && standingMarks(history).find(isUsable);
  // What was said in the queue stays unless it is withdrawn, whatever its author says after seeing the judge's score.
  const blindAt = (index: number) => first(historyAt(index)?.filter((row) => row.blind || !isJudgement(row)));
  return {
    ...{ ends, threshold, labelOf, blindAt },
    markAt: (index: number) => blindAt(index) ?? first(historyAt(index)),
    marked: scoredIndexes(judge, (index) => historyAt(index)?.some(isJudgement) ?? false).filter(
      (index) => blindAt(index) || standingMarks(historyAt(index)!).some(isJudgement),
    ),
  };
}

/** Every sample's mark where each has one; else the queue's as far as it has no gap; else, or if `all`, whatever was marked. */
export async function labelsFromReviews(db: Reader, judge: ScoredRun, all = false): Promise<Labels> {
  const { ends, threshold, labelOf, blindAt, markAt, marked } = await readMarks(db, judge);
  const usable = marked.filter(markAt);
  const isComplete = usable.length === judge.detail.scored;
  const drawn = isComplete || all ? [] : labelledStart(judge, (index) => blindAt(index) !== undefined).start;
  const taken = drawn.length > 0 ? drawn : usable;
  const indexes = taken.filter((index) => markAt(index)!.verdict !== 'bad_item');
  const setAside = taken.length - indexes.length;
  const isTooSifted = setAside > MOST_SET_ASIDE * taken.length;
  const isFair = !isGrowing(judge) && !isTooSifted;
  const scoreAt = (index: number) =>
    threshold ? Number(outcomeOf(judge.scores[index]!, false, threshold) === 'passed') : judge.scores[index]!;
  const pairAt = (index: number): [number, number] => [scoreAt(index), labelOf(markAt(index)!) as number];
  // A person may give half marks where the judge gives none.
  const isVerdict = (index: number) => [ends?.pass, ends?.fail].includes(pairAt(index)[1]);
  return {
    basis: isFair && isComplete ? 'complete' : isFair && drawn.length > 0 ? 'random' : 'chosen',
    ...{
      indexes,
      pairAt,
      setAside,
      isTooSifted,
      leftOut: marked.length - taken.length,
      markAt: (index) => markAt(index)!,
    },
    isGraded: !threshold && !(ends && indexes.every(isVerdict)),
    isThresholded: threshold !== null,
  };
}

/** Ratings of a part of the run are random only where that part is exactly the start of the queue. */
export async function labelsFromRatings(db: Reader, judge: ScoredRun, ratings: ScoredRun): Promise<Labels> {
  const rated = await scoresBeside(db, judge, ratings);
  const isRated = (index: number) => !Number.isNaN(rated[index]);
  const indexes = scoredIndexes(judge, isRated);
  const isComplete = indexes.length === judge.detail.scored;
  const drawn = isComplete ? [] : labelledStart(judge, isRated).start;
  const isFair = !isGrowing(judge) && !isGrowing(ratings);
  const isRandom = drawn.length > 0 && drawn.length === indexes.length;
  const [ends, ownEnds] = [verdictScores(judge), verdictScores(ratings)];
  const areVerdicts = ends !== null && ownEnds !== null;
  const directions = [judge, ratings].map(({ reading }) => reading.better);
  const isMirrored = areVerdicts && directions.includes('higher') && directions.includes('lower');
  const labelAt = (index: number) =>
    areVerdicts ? Number((rated[index] !== 0) !== isMirrored) * (ends.pass + ends.fail) : rated[index]!;
  return {
    basis: isFair && isComplete ? 'complete' : isFair && isRandom ? 'random' : 'chosen',
    indexes: isRandom ? drawn : indexes,
    pairAt: (index) => [judge.scores[index]!, labelAt(index)],
    ...{ isGraded: !areVerdicts, isMirrored, setAside: 0, leftOut: 0 },
  };
}
