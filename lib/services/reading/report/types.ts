import type { Direction, Json, MetricKind } from '@/lib/domain/records';
import type { Interval } from '@/lib/stats/summary';
import type { TaskState } from '../task/find';

export interface ReportSnapshot {
  model: string | null;
  model_revision: string | null;
  framework: string | null;
  framework_version: string | null;
  datasets: { name: string; revision: string | null; settings: Json }[];
  prompt: Json;
  plugins: Json;
  engine_args: Json;
  /** Whatever else the source recorded. */
  [other: string]: Json;
}

/** Counts are of items, and null where unknown. */
export interface Coverage {
  dataset: string;
  total: number | null;
  planned: number | null;
  /** Items that have a sample. */
  recorded: number;
  /** Items that have an errored sample. */
  errored: number;
  /** Planned items that have no sample. */
  missing: number | null;
  /** Attempts, which is more than `recorded` where items are repeated. */
  samples: number;
  finished: boolean;
  /** Either makes the run not comparable with public leaderboards. */
  limited: boolean;
  custom_prompt: boolean;
  /** What failures are judged on when nobody chose. */
  primary_metric: string | null;
}

export interface ReportMetric {
  id: string;
  /** The source's raw name. */
  name: string;
  variant: string | null;
  dataset: string;
  /** Null for the dataset's own value. */
  subset: string | null;
  parent_subset?: string | null;
  plugin: string | null;
  kind: MetricKind | null;
  direction: Direction | null;
  aggregation: string;
  value: number | null;
  n: number | null;
  ci: Interval | null;
  // The rest is only on a dataset's own value.
  description?: string | null;
  /** The value is the source's own figure, not a mean taken here. */
  reported?: boolean;
  /** The per-item scores give the value, at `scale` times their own. */
  usable?: boolean;
  scale?: number;
  /** For a 0/1 metric: the samples that scored 1, of those scored. Null where that is not the value. */
  fraction?: [number, number] | null;
  /** For a 0/1 metric with errored samples. */
  value_errors_as_wrong?: number | null;
  note?: string | null;
}

export interface Judge {
  model: string | null;
  rubric: string | null;
  parse_success_rate: number | null;
  validated: boolean;
  scores: Pick<ReportMetric, 'id' | 'name' | 'dataset' | 'value' | 'n' | 'ci'>[];
  /** The framework's reported value counts unparsed verdicts as wrong. */
  counts_unparsed: boolean;
}

export interface Report extends TaskState {
  report_id: string;
  task_id: string;
  origin: 'import' | 'push';
  /** The task whose outputs this one scores again. */
  rescore_of: string | null;
  snapshot: ReportSnapshot;
  coverage: Coverage[];
  metrics: ReportMetric[];
  /** The first judge; with several, `panel` has them all. */
  judge: (Judge & { panel?: Judge[] }) | null;
  notes: string[];
}
