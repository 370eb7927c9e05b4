import type { GateDefinition } from '@/lib/domain/definitions';
import type { Direction, MetricKind } from '@/lib/domain/records';
import type { Interval } from '@/lib/stats/summary';

export interface Finding {
  passed: boolean;
  reason: string;
}

/** The paired test against a baseline. The difference is the report's value minus the baseline's. */
export interface BaselineFigures {
  report_id: string;
  digest: string | null;
  shared: number | null;
  difference: number | null;
  ci: Interval | null;
  /** One-sided: small where the report is within the margin. */
  p_noninferior: number | null;
}

export interface Check extends Finding {
  /** What had to be true, in words. */
  requirement: string;
  // The rest is only on a gate's own conditions.
  dataset?: string;
  metric?: string;
  value?: number | null;
  n?: number | null;
  /** The metric's n as a share of the dataset; null where that cannot be known. */
  coverage?: number | null;
  /** How the project read the metric at the time. */
  reading?: { better: Direction | null; kind: MetricKind | null; validated: boolean | null };
  baseline?: BaselineFigures;
}

/** One check of one report. It is stored as it was given, and never changes. */
export interface GateCheck {
  check_id: number;
  passed: boolean;
  gate_id: string;
  /** The gate's text at the time. */
  gate: GateDefinition;
  report_id: string;
  /** Null where the task was still running. */
  digest: string | null;
  system: string;
  checked_at: string;
  /** One for each of the gate's conditions, in order; then one for each rule of all gates that the report breaks. */
  checks: Check[];
}

export interface PastCheck extends GateCheck {
  /** What has happened since, so that an old pass is not taken for today's. */
  since: ('gate edited' | 'gate removed' | 'report superseded' | 'report archived')[];
}

export interface GateSummary {
  id: string;
  /** Null for a gate that was removed but has checks. */
  definition: GateDefinition | null;
  checks: number;
  passed: number;
  latest: PastCheck | null;
}
