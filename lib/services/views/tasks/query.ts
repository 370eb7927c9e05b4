import { z } from 'zod';
import { resolvePeriod } from '@/lib/domain/periods';
import { FINAL_STATUSES } from '@/lib/domain/records';
import { family, periodFields } from '../query-fields';
import type { TaskChoice } from './list';

const text = z.string().optional();
const count = z.coerce.number().int().min(0).optional();

export const taskListQuery = z.object({
  q: z
    .string()
    .max(200)
    .optional()
    .describe('Words that must each occur in the id, system, framework, scoring or a dataset.'),
  status: z
    .enum(['running', ...FINAL_STATUSES])
    .optional()
    .describe('Only tasks with this status.'),
  system: text.describe('Only tasks of this system, by its short or its recorded name.'),
  family,
  dataset: text.describe('Only tasks on this dataset.'),
  framework: text.describe('Only tasks of this framework.'),
  archived: z.stringbool().optional().describe('List the archived tasks instead.'),
  ...periodFields,
  offset: count.describe('Skip this many.'),
  limit: count.describe('List at most this many. The default is all of them.'),
});

export function taskFilterOf(query: z.infer<typeof taskListQuery>): TaskChoice {
  const { start, end } = resolvePeriod(query);
  return { ...query, words: query.q?.split(/\s+/).filter(Boolean), start, end };
}
