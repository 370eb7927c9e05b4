/** What a comparison of two tasks or arms holds. Differences are B minus A. */
import type { Json, TaskStatus } from '@/lib/domain/records';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import type { Interval } from '@/lib/stats/summary';

export interface Side {
  task_id: string;
  system: string;
  /** Differs from the other side's. */
  label: string;
  status: TaskStatus;
  /** The task ids of the runs compared: one for a task, its pooled repeats for an arm. */
  runs: string[];
}

/** How B stands to A. `higher` and `lower` are significant differences on a metric with no better direction. */
export type Verdict =
  'better' | 'worse' | 'higher' | 'lower' | 'identical' | 'inconclusive' | 'untested' | 'not_comparable';

export interface PairedFigures {
  /** Items that both sides scored, and that only one did. Null without usable per-item scores. */
  shared: number | null;
  only_a: number | null;
  only_b: number | null;
  /** On the shared items; without usable per-item scores, between the reported values. */
  difference: number | null;
  ci: Interval | null;
  /** Two-sided and unadjusted. */
  p: number | null;
}

export interface MetricComparison extends PairedFigures, MetricChoice {
  /** Each side over all of its own items. */
  a: { value: number | null; n: number | null; ci: Interval | null };
  b: { value: number | null; n: number | null; ci: Interval | null };
  test: 'mcnemar' | 'paired_t' | 'sign' | null;
  /** Shared items on which B is better and worse; higher and lower where no direction is known. */
  items_better: number;
  items_worse: number;
  verdict: Verdict;
  /** The verdict as a sentence. */
  reason: string;
}

/** The top-level figures are those of `metric`. */
export interface Comparison extends PairedFigures {
  a: Side;
  b: Side;
  scope: 'task' | 'arm';
  /** Null where the two share no dataset, or no metric. */
  dataset: string | null;
  metric: string | null;
  /** The datasets that both have. */
  datasets: string[];
  /** The answer in plain sentences, with any partial overlap or unfinished task. The first is the headline. */
  reasons: string[];
  /** Why the two cannot be compared on `metric`; empty where they can. */
  not_comparable: string[];
  /** Each shared metric, `metric` first. */
  metrics: MetricComparison[];
  /** The settings that differ, by dotted path. Null is not recorded. */
  snapshot_diff: { path: string; a: Json; b: Json }[];
}

export interface ItemSide {
  /** The mean of the item's repeats, on the reported scale. */
  score: number;
  /** The attempts behind the score; `output` and `task_id` are those of one of them. */
  attempts: number;
  task_id: string;
  output: Json;
}

export interface ChangedItem {
  item: string;
  subset: string | null;
  change: 'better' | 'worse' | 'higher' | 'lower';
  difference: number;
  input: Json;
  expected: Json;
  a: ItemSide;
  b: ItemSide;
}

/** Largest change first. Long texts are cut to previews; the download has them whole. */
export interface ChangedItems {
  dataset: string | null;
  metric: string | null;
  /** The items that match `change`, of which `items` is one page. */
  total: number;
  offset: number;
  limit: number;
  items: ChangedItem[];
}
