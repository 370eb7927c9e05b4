/** The decision rule's input and result. `S` is an arm's per-item scores, which only `Rule.pair` looks into. */

import type { DifferenceTest } from '@/lib/stats/difference';
import type { Pairs } from '@/lib/stats/pairs';
import type { Direction } from '../records';
import type { Scale } from '../scale';
import type { Strategy } from './strategies';

export interface Weighed<S> {
  value: number | null;
  scores: S | null;
  /** The judge that gave it. Values of different judges, or scales, are never held against each other. */
  judge?: string;
  scale?: Scale;
  /** The axis's limit on this value's scale, where the arms' scales differ. */
  limit?: number;
}

export interface ArmFigures<S> {
  /** Unique in the group. */
  label: string;
  finished: boolean;
  value: number | null;
  n: number | null;
  /** Null unless they reproduce the value. */
  scores: S | null;
  /** In the order of the rule's axes. Scores are needed only where the limit is the baseline. */
  weighed: Weighed<S>[];
}

export interface RuleAxis {
  better: Direction | null;
  limit: number | 'baseline' | null;
}

export interface Rule<S> {
  better: Direction | null;
  /** The margin itself, or the strategy that sets it. */
  margin: number | Strategy;
  minItems: number;
  minCoverage: number;
  axes: RuleAxis[];
  /** Indexes of axes, the weightiest first. */
  tieBreak: number[];
  baseline: ArmFigures<S> | null;
  unvalidatedJudge: boolean;
  pair: (a: S, b: S) => Pairs;
}

export type Exclusion =
  | { cause: 'unfinished' | 'not_measured' | 'min_items' | 'min_coverage' }
  | { cause: 'limit'; axis: number }
  | { cause: 'baseline'; axis: number; p: number };

export type Standing =
  | ({ status: 'out' } & Exclusion)
  | { status: 'leader'; cause: 'best' }
  | { status: 'contender'; cause: 'identical' | 'within_margin' }
  | { status: 'behind'; cause: 'worse' }
  | { status: 'undecided'; cause: 'too_few_items' | 'unsettled' }
  | { status: 'untested'; cause: 'no_direction' | 'no_scores' | 'no_leader_scores' | 'no_shared_items' };

/** An arm against the leader. The p-values are unadjusted. */
export interface Contest extends DifferenceTest {
  shared: number;
  /** One of the two scored items that the other did not. */
  partial: boolean;
  pNoWorse: number | null;
  /** Significantly worse, after Holm's correction. A contender can be: by less than the margin. */
  worse: boolean;
}

export interface Verdict<S> {
  arm: ArmFigures<S>;
  standing: Standing;
  rank: number | null;
  contest: Contest | null;
  itemsNeeded: number | null;
  /** Axes whose limit could not be checked for this arm. */
  unchecked: number[];
}

export interface Choice<S> {
  verdict: Verdict<S>;
  /** The axis that left it alone; else it had the best value or the first label, or there was no other. */
  by: number | 'value' | 'label' | 'alone';
  /** Tie-break axes on which it was best, but not alone. */
  level: number[];
  /** Tie-break axes that were passed over. */
  skipped: { axis: number; cause: 'missing' | 'no_direction' | 'judges' | 'scales' }[];
}

export interface Decision<S> {
  /** Best first, then the arms that are out. */
  verdicts: Verdict<S>[];
  leader: Verdict<S> | null;
  recommended: Choice<S> | null;
  /** Why nothing is recommended. */
  withheld: 'all_out' | 'no_direction' | 'no_leader_scores' | 'unvalidated_judge' | null;
  margin: number | null;
  /** The undecided arm that would be recommended instead, were they all shown to be within the margin. */
  prospect: Choice<S> | null;
  /** The largest n of a finished arm, which coverage is measured against. */
  largestN: number;
}
