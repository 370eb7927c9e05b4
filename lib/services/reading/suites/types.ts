import type { MetricReading } from '@/lib/domain/metric-reading';
import type { Interval } from '@/lib/stats/summary';
import type { Arm } from '../arms/arms';
import type { ArmGroup } from '../arms/groups';
import type { Alignment } from '../arms/items';
import type { Measure } from '../arms/measure';

export interface SuiteChoice {
  /** Names, and patterns such as `bbh_*`, whose matches fold into one column. */
  datasets: readonly string[];
  /** By column; 1 where none is given. A part that is given a weight is a column of its own. */
  weights?: Record<string, number>;
  /** Taken wherever it is recorded, in the place of the dataset's primary metric. */
  metric?: string;
  /** A benchmark's parts each count as a dataset. */
  unfolded?: boolean;
  minCoverage?: number;
  /** Rows will not be tested against each other, so their scores need not be read. */
  untested?: boolean;
}

/** One dataset of a suite: the one comparable group that gives its values. */
export interface SuitePart {
  dataset: string;
  group: ArmGroup;
  reading: MetricReading;
  range: Interval | null;
  alignment: Alignment;
  /** Of the arms that finished with a value on enough of the items. */
  measures: Map<Arm, Measure>;
}

/** A dataset, or the parts of one benchmark, which count equally in it. */
export interface SuiteColumn {
  name: string;
  parts: SuitePart[];
  weight: number;
  /** Brings its value to 0..1 with higher better. Null without a range or a direction: it is then left out of the mean. */
  toUnit: { factor: number; offset: number } | null;
}

/** A system under its own settings, with its arm on each dataset that it has a value on. */
export interface SuiteRow {
  label: string;
  system: string;
  arms: Map<SuitePart, Arm>;
}

export interface MeasuredSuite {
  columns: SuiteColumn[];
  rows: SuiteRow[];
  /** Chosen datasets on which nothing has a value. Every row lacks them. */
  absent: string[];
}
