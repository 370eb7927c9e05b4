import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { family, offset, optional, periodFields, settingsField } from '../query-fields';

export const matrixQuery = z.object({
  ...periodFields,
  datasets: optional(z.string()).describe(
    'Keep the datasets, or the systems, whose name holds this text, in any case.',
  ),
  systems: optional(z.string()),
  family,
  group: optional(z.enum(['family'])).describe("Keep each family's rows together."),
  settings: settingsField,
  expand: optional(name).describe('The dataset or benchmark whose subsets or parts get columns of their own.'),
  sort: optional(z.string()).describe(
    "A column's `key`: rows go best first on it. Otherwise the rows with the most cells come first.",
  ),
  scorings: optional(z.stringbool()).describe('Also show the later scorings of a dataset that has measurements.'),
  dataset_offset: offset,
  row_offset: offset,
});
export type MatrixQuery = z.output<typeof matrixQuery>;
