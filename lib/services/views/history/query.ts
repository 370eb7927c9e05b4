import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { pageNumber } from '../catalogue/query';
import { optional, periodFields } from '../query-fields';

/** As `suite`: the datasets that every system shown usually runs. */
export const EVERY_DATASET = 'all';

export const historyQuery = z.object({
  system: z.string().describe("The system, or any one of its checkpoints' names."),
  dataset: optional(name).describe('Only this dataset.'),
  metric: optional(name).describe("The default is each dataset's primary metric."),
  suite: optional(z.string().max(20_000)).describe(
    "The mean of several datasets: their names with commas between them, a goal's id, or `all` for the usual ones.",
  ),
  with: optional(z.string().max(5_000)).describe('Other systems to lay over it, with commas between them.'),
  ...periodFields,
});
export type HistoryQuery = z.output<typeof historyQuery>;

export const systemsQuery = z.object({
  q: optional(z.string().max(500)).describe('Only the systems whose name has each of these words.'),
  page: pageNumber,
  ...periodFields,
});
export type SystemsQuery = z.output<typeof systemsQuery>;
