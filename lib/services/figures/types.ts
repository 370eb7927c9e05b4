import type { Estimate } from '@/lib/stats/estimate';
import type { Interval } from '@/lib/stats/summary';

/** The `detail` column of a run's figures on one metric. */
export interface MetricDetail {
  /** Samples that have a score and no error. */
  scored: number;
  /** Where every such score is 0 or 1: how many are 1. */
  ones?: number;
  /** Where they are not all 0 or 1: the greatest, and whether every other one is that or 0. */
  most?: number;
  two_valued?: boolean;
  /** Of latency, over every attempt and on the reported scale, since every ranking weighs that. */
  p95?: number;
  /** Items have unequal numbers of such scores, and `ones` over `scored` is not the mean over items. */
  uneven?: true;
  /** For a 0/1 metric with errors: the value were every errored sample a 0, and were it a 1. */
  with_errors?: [number, number];
  /** The value's noise, from its scores or from what the source states. */
  noise?: Omit<Estimate, 'value' | 'n'>;
  /** For a share whose n is not stated: what a pass is worth. */
  unit?: number;
  /** The tag by which the source clusters the items. */
  cluster?: string;
  /** Only some of the items behind the value have a sample: how many. */
  sampled?: number;
  /** How many subsets have a value of their own. */
  subsets?: number;
  /** The value is the source's own figure. */
  reported?: true;
  /** Why the per-item scores are not usable, or how the value came about. */
  note?: string;
}

/** An entry of the `subsets` column. */
export interface SubsetValue {
  subset: string;
  parent: string | null;
  value: number | null;
  n: number | null;
  ci: Interval | null;
}
