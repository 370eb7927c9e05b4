/** What the goal and dataset views hold. Pages, routes and commands all show these. */
import type { Strategy } from '@/lib/domain/decision/strategies';
import type { GoalDefinition } from '@/lib/domain/definitions';
import type { Period } from '@/lib/domain/periods';
import type { WeighedAxis } from '@/lib/domain/weighed';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import type { SliceRow } from '@/lib/services/reading/arms/subsets';
import type { Interval } from '@/lib/stats/summary';

export type ArmStatus = 'leader' | 'contender' | 'behind' | 'undecided' | 'untested' | 'out';

export interface Axis extends Pick<WeighedAxis, 'metric' | 'stat'>, Pick<MetricChoice, 'better' | 'judged'> {
  /** `mean cost`, `p95 latency`, `mean false_alarm`. */
  label: string;
  limit: number | 'baseline' | null;
  /** Where to draw the limit: the number itself, or the baseline's value. */
  limit_value: number | null;
  /** Labels of the arms that no other beats on both this and the deciding metric, best on this axis first. */
  frontier: string[];
}

export interface RankedArm {
  /** Unique in its group: the system's name, with what differs where arms share one. */
  label: string;
  system: string;
  /** The latest run used, which stands for the arm: `/compare?a=…&b=…&dataset=…&scope=arm`. */
  task_id: string;
  /** The task ids of the runs that give the value, latest first. */
  runs: string[];
  /** Runs of this arm that were smaller or unfinished, and so not used. */
  runs_left_out: number;
  /** When the latest run used started, in epoch milliseconds. */
  measured_at: number;
  /** Equal values share a rank. Null for an arm that is out, and where no direction is known. */
  rank: number | null;
  value: number | null;
  n: number | null;
  ci: Interval | null;
  /** How many of the n items scored 1, where the scores are 0 or 1. */
  hits: number | null;
  /** n over the group's largest n. */
  coverage: number | null;
  status: ArmStatus;
  /** One or two sentences on why it has this status. */
  reason: string;
  /** This arm minus the leader, on the items that they share. */
  shared: number | null;
  difference: number | null;
  difference_ci: Interval | null;
  /** Against the leader, unadjusted. */
  p: number | null;
  p_noninferior: number | null;
  /** For an undecided arm: about how many items in all would settle it, if the gap stays as it is. */
  items_needed: number | null;
  /** In the order of the group's `axes`; null where not measured. */
  weighed: (number | null)[];
  /** Why the value is not comparable with public leaderboards. */
  marks: ('limited run' | 'custom prompt')[];
}

/** What the recommended arm changes against another one. */
export interface Saving {
  against: 'leader' | 'baseline';
  label: string;
  /** Recommended minus the other, on the deciding metric. */
  difference: number | null;
  /** Only the axes that both have. `change` is a share of `from`, so -0.8 is 80% less; null where `from` is 0. */
  axes: { metric: string; label: string; from: number; to: number; change: number | null }[];
}

export interface Breakdown {
  /** `subset` or `tag:NAME`. */
  by: string;
  /** The labels of the arms shown: the best few, the recommended arm and the baseline. */
  arms: string[];
  /** `cells` follow `arms`; null is not measured. Nested subsets come parent first, with `depth` from 0. */
  rows: SliceRow[];
  /** Tag values beyond the limit of rows, the rarest ones. */
  rows_left_out: number;
}

/** Arms that can be ranked together. */
export interface Group {
  dataset: string;
  /** The dataset, with what sets this group apart from the dataset's others. Unique in the view. */
  title: string;
  /** Why it is not ranked with the dataset's other groups; null where there are none. */
  separate_because: string | null;
  framework: string | null;
  revision: string | null;
  scoring: string;
  /** Set where a judge's opinion decides. */
  judge: { model: string | null; validated: boolean } | null;
  /** The deciding metric. */
  metric: MetricChoice & { description: string | null };
  /** Arm labels. */
  leader: string | null;
  recommended: string | null;
  baseline: string | null;
  /** On the deciding metric's scale; null with no leader. */
  margin: number | null;
  /** The values within the margin of the leader's, low end first. */
  margin_band: Interval | null;
  /** The answer in plain sentences. The first is the headline. */
  reasons: string[];
  /** The headline as the arm that it opens with and the rest; then the `reasons` other than savings and counts. */
  answer: { subject: string | null; claim: string; grounds: string[] };
  savings: Saving[];
  axes: Axis[];
  /** Best first, then the arms that are out. */
  arms: RankedArm[];
  /** Each day on which the best value so far improved, among arms that are not out. */
  best_over_time: { day: string; value: number; label: string }[];
  /** Set when the query has `by`. */
  breakdown: Breakdown | null;
}

export interface GoalView {
  kind: 'goal' | 'dataset';
  /** The goal's id or the dataset's name. */
  id: string;
  title: string;
  period: Period;
  /** The stored definition; null for a dataset. */
  defined: GoalDefinition | null;
  /** The definition with the what-if changes made: what "Save as goal" saves. Null for a dataset with no metric. */
  effective: GoalDefinition | null;
  /** Null where `margin` is stated outright. */
  strategy: Strategy | null;
  /** The query changes the definition. */
  what_if: boolean;
  /** The metrics that these arms record, any of which can decide or take a limit. */
  metrics: MetricChoice[];
  /** What the query's `by` can be. */
  breakdowns: string[];
  /** The goals defined on this dataset; empty for a goal. */
  goals: { id: string; title: string }[];
  /** Such as a dataset with no runs in the period. */
  notes: string[];
  groups: Group[];
}

export interface GroupSummary extends Pick<Group, 'dataset' | 'title' | 'leader' | 'recommended'> {
  arms: number;
  leader_value: number | null;
  recommended_value: number | null;
  /** The first of the group's `reasons`. */
  headline: string;
}

export interface GoalSummary {
  id: string;
  title: string;
  datasets: string[];
  decides: MetricChoice;
  weighs: string[];
  /** Of which `groups` may hold only the first few. */
  total_groups: number;
  groups: GroupSummary[];
}

export interface GoalList {
  period: Period;
  /** Every defined goal, of which `goals` is one page, in order of title. */
  total: number;
  offset: number;
  limit: number;
  goals: GoalSummary[];
}

export interface DatasetSummary {
  name: string;
  /** In the period, rescored and judged arms included. */
  arms: number;
  runs: number;
  /** Epoch milliseconds. */
  last_run_at: number;
  goals: { id: string; title: string }[];
}
