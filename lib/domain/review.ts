/** What people say of a sample, and what several such marks come to. */

import { groupBy } from './group-by';
import type { Direction } from './records';

export const VERDICTS = ['pass', 'fail', 'bad_item'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The empty columns of a downloaded sheet, which a reviewer fills in. */
export const SHEET_COLUMNS = ['review_verdict', 'review_score', 'review_note'] as const;

/** One person's word on one sample and metric. With no verdict, score or note it withdraws their earlier one. */
export interface Mark {
  metric: string | null;
  author: string;
  verdict: Verdict | null;
  score: number | null;
  note: string | null;
}

/** The scores that a pass and a fail stand for. Only a metric with two values has them. */
export type VerdictScores = Record<'pass' | 'fail', number> | null;

interface Scored {
  detail: { ones?: number; two_valued?: boolean; most?: number };
  reading: { better: Direction | null };
}

export function verdictScores(metric: Scored | undefined): VerdictScores {
  if (!metric) return null;
  const { detail, reading } = metric;
  // A graded metric may happen to have only two values in a run.
  const top = detail.ones !== undefined ? 1 : detail.two_valued && detail.most === 100 ? 100 : null;
  if (top === null) return null;
  return reading.better === 'lower' ? { pass: 0, fail: top } : { pass: top, fail: 0 };
}

export const isJudgement = ({ verdict, score }: Mark) => verdict !== null || score !== null;

/** Each person's last word on each metric, from one sample's history, oldest first. */
export function standingMarks<Own extends Mark>(history: readonly Own[]): Own[] {
  const last = new Map(history.map((mark) => [JSON.stringify([mark.metric, mark.author]), mark]));
  return [...last.values()].filter((mark) => isJudgement(mark) || mark.note !== null);
}

/** A score, or the verdict itself where it stands for none. Null for a note alone. */
export function judgementOf({ verdict, score }: Mark, scores: VerdictScores): number | Verdict | null {
  return score ?? (verdict === 'pass' || verdict === 'fail' ? (scores?.[verdict] ?? verdict) : verdict);
}

export interface Settled {
  disputed: boolean;
  /** Someone calls the item bad, and nobody judges the sample otherwise on that metric. */
  bad: boolean;
  /** By metric, what all who judged it agree on. */
  agreed: Map<string | null, number | Verdict>;
}

/** What one sample's standing marks come to. A score is not disputed by a verdict that stands for none. */
export function settle(marks: readonly Mark[], scoresOf: (metric: string | null) => VerdictScores): Settled {
  const agreed: Settled['agreed'] = new Map();
  let disputed = false;
  for (const [metric, own] of groupBy(marks.filter(isJudgement), (mark) => mark.metric)) {
    const said = [...new Set(own.map((mark) => judgementOf(mark, scoresOf(metric))!))];
    const scores = said.filter((one) => typeof one === 'number');
    const differs =
      scores.length > 1 || said.length - scores.length > 1 || (said.length > 1 && said.includes('bad_item'));
    if (differs) disputed = true;
    else agreed.set(metric, scores[0] ?? said[0]!);
  }
  return { disputed, bad: [...agreed.values()].includes('bad_item'), agreed };
}

export function markWord({ verdict, score, note }: Mark): string {
  return verdict?.replace('_', ' ') ?? (score !== null ? `score ${score}` : note !== null ? 'note' : 'withdrawn');
}

/** A review apart from any task. `content` is a hash of what its sample asked and answered. */
export interface LooseReview extends Mark {
  dataset: string;
  subset: string | null;
  item: string;
  repeat: number;
  content: string;
  blind: number;
  created_at: number;
}
