import { z } from 'zod';
import { taskStatusSchema } from '@/lib/services/reading/schemas';

const task = z.object({ task_id: z.string(), report_id: z.string(), status: taskStatusSchema });

export const startedSchema = task.extend({
  created: z.boolean().describe('False where the same task had been started before.'),
});
export type Started = z.infer<typeof startedSchema>;

export const pushedSchema = z.object({
  task_id: z.string(),
  added: z.number().describe('New samples.'),
  unchanged: z.number().describe('Samples that were there already, with the same content.'),
});
export type Pushed = z.infer<typeof pushedSchema>;

export const finishedSchema = task.extend({ digest: z.string() });
export type Finished = z.infer<typeof finishedSchema>;
