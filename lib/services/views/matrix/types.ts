/** Systems by datasets, as benchmark suites are read. Nothing is averaged across columns. */
import type { Period } from '@/lib/domain/periods';
import type { Cell } from '@/lib/services/reading/arms/measure';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import type { RankedArm } from '@/lib/services/views/goals/types';

/** One group of comparable arms on a dataset, or one subset of it. */
export interface MatrixColumn {
  key: string;
  dataset: string;
  /** The dataset, with what sets the group apart where it has several. */
  title: string;
  separate_because: string | null;
  /** Subset columns follow their dataset's own, parent first. */
  subset: string | null;
  /** 0 for the dataset, 1 for a subset directly under it. */
  depth: number;
  has_subsets: boolean;
  metric: MetricChoice;
}

export interface MatrixCell extends Cell, Pick<RankedArm, 'task_id' | 'marks'> {
  /** The arm's label on the dataset's page. */
  label: string;
  /** No full run in the column is better. */
  best: boolean;
  /** It covers too few of the items to be ranked. */
  partial: boolean;
}

export interface MatrixRow {
  /** The system's name. A system with several arms in one column has further rows, labelled as those arms are. */
  label: string;
  system: string;
  /** In the order of `columns`; null is not measured. */
  cells: (MatrixCell | null)[];
}

export interface Paging {
  total: number;
  offset: number;
  limit: number;
}

export interface Matrix {
  period: Period;
  columns: MatrixColumn[];
  rows: MatrixRow[];
  /** Datasets and rows are both paged, by the query's `dataset_offset` and `row_offset`. */
  dataset_paging: Paging;
  row_paging: Paging;
}
