import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { periodFields } from '../query-fields';

export const checkBody = z.strictObject({ report_id: name.describe("The report to check; it is its task's id.") });

export const gatesQuery = z.object(periodFields);

export const historyQuery = gatesQuery.extend({
  page: z.coerce.number().int().min(1).max(1e9).default(1),
  per_page: z.coerce.number().int().min(1).max(500).default(50),
});
export type HistoryQuery = z.infer<typeof historyQuery>;
