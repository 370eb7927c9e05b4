import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { offset, optional, periodFields } from '../query-fields';

export const matrixQuery = z.object({
  ...periodFields,
  /** Keep the datasets, or the systems, whose name holds this text, in any case. */
  datasets: optional(z.string()),
  systems: optional(z.string()),
  /** The dataset whose subsets get columns of their own. */
  expand: optional(name),
  /** A column's `key`: rows go best first on it. Otherwise the rows with the most cells come first. */
  sort: optional(z.string()),
  /** Also show the later scorings of a dataset that has measurements. */
  scorings: optional(z.stringbool()),
  dataset_offset: offset,
  row_offset: offset,
});
export type MatrixQuery = z.output<typeof matrixQuery>;
