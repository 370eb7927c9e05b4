/** The decision rule's input and result. `S` is the evidence behind an arm's value, which only `Rule.contrast` looks into. */

import type { Contrast } from '@/lib/stats/contrast';
import type { DifferenceTest } from '@/lib/stats/difference';
import type { Evidence } from '@/lib/stats/evidence';
import type { Direction } from '../records';
import type { Scale } from '../scale';
import type { Strategy } from './strategies';

export interface Weighed<S> {
  value: number | null;
  basis: S | null;
  /** For a percentile, in the place of `basis`: the share of attempts above a threshold. */
  above?: (threshold: number) => S | null;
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
  /** Null for a value alone. */
  basis: S | null;
  /** Every item failed, where the value does not show it as a 0 does. */
  failedAll?: boolean;
  /** In the order of the rule's axes. A basis is needed only where the limit is the baseline. */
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
  /** The items were picked for how arms did on them, so no promise about the dataset holds. */
  chosenItems?: boolean;
  /** B against A. Null where they cannot be tested. */
  contrast: (a: S, b: S) => Contrast | null;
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
  | { status: 'undecided'; cause: 'too_few_items' | 'unsettled' | 'other_rival' | 'passed_nothing' }
  | { status: 'untested'; cause: 'no_direction' | 'value_alone' | 'leader_alone' | 'no_test' };

/** An arm against the leader. The p-values are unadjusted. */
export interface Contest extends DifferenceTest {
  evidence: Evidence;
  clusters: number | null;
  /** Null where the test is unpaired. */
  shared: number | null;
  /** The items that a tie takes. */
  fewest: number;
  identical: boolean;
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
  /** No worse by the margin than every other eligible arm. */
  shown: boolean;
  /** The best arm against which it is not shown. */
  blocker: ArmFigures<S> | null;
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

/** What keeps the front-runner from being shown. */
export interface Doubt<S> {
  /** The arms that may be better than it by the margin, best first. */
  rivals: Verdict<S>[];
  /** The least margin at which it would be shown: the most that choosing it could give up. Null where no test bounds it. */
  atStake: number | null;
  /** How many times as many items would settle it, if the gaps stay as they are. Null where no number would. */
  growth: number | null;
  /** The same in items, where their number is known. */
  itemsNeeded: number | null;
}

export interface Decision<S> {
  /** Best first, then the arms that are out. */
  verdicts: Verdict<S>[];
  leader: Verdict<S> | null;
  recommended: Choice<S> | null;
  /** The recommended arm, else the leader. */
  frontRunner: Verdict<S> | null;
  /** The weakest evidence among the tests against the leader. Null where there was none. */
  evidence: Evidence | null;
  /** Why nothing is recommended. */
  withheld:
    | 'all_out'
    | 'no_direction'
    | 'passed_nothing'
    | 'no_rival'
    | 'value_alone'
    | 'unvalidated_judge'
    | 'chosen_items'
    | 'not_shown'
    | null;
  /** Set where no arm is shown, though the leader has rivals and evidence. */
  open: Doubt<S> | null;
  /** The one-sided level of each test against the margin. */
  level: number | null;
  margin: number | null;
  /** The undecided arm that would be recommended instead, were they all shown to be within the margin. */
  prospect: Choice<S> | null;
  /** The largest n of a finished arm, which coverage is measured against. */
  largestN: number;
}
