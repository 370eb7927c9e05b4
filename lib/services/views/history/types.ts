import { z } from 'zod';
import { BROKEN, type Broken } from '@/lib/domain/broken';
import { metricChoiceSchema } from '@/lib/services/reading/arms/readings';
import { intervalSchema, jsonSchema, periodSchema } from '@/lib/services/reading/schemas';
import { SERIES_EVIDENCE } from '@/lib/stats/changes';
import { EVIDENCE } from '@/lib/stats/evidence';

const brokenSchema = z.enum(Object.keys(BROKEN) as Broken[]).nullable();

export const pointSchema = z.object({
  task_id: z.string(),
  started_at: z.string(),
  step: z.number().nullable(),
  value: z.number(),
  ci: intervalSchema.nullable(),
  n: z.number().nullable(),
  partial: z.boolean().describe('Unfinished, or less than half the usual size. It is shown, and no verdict uses it.'),
  broken: brokenSchema.describe('Why the run looks like a broken job.'),
  changed: z
    .array(z.string())
    .describe('The settings that differ from the run before, apart from those that differ on every run.'),
});
export type Point = z.infer<typeof pointSchema>;

export const changeSchema = z.object({
  from: z.string().describe('The last task before the change.'),
  to: z.string().describe('The first task after it.'),
  difference: z.number().describe('`after` minus `before`.'),
  p: z.number().describe('Corrected for every place in the series that was tried.'),
  before: z.number().describe('The mean of the runs since the change before this one.'),
  after: z.number().describe('The mean of the runs up to the next change.'),
  runs_before: z.number(),
  runs_after: z.number(),
  worse: z.boolean().nullable().describe('Null where no direction is better.'),
  broken: brokenSchema.describe('Why `to` looks like a broken job, where `from` does not.'),
  settings: z
    .array(z.object({ path: z.string(), before: jsonSchema, after: jsonSchema }))
    .describe('What differs between the two tasks.'),
  turned: z
    .object({ higher: z.number(), lower: z.number(), shared: z.number() })
    .nullable()
    .describe('Items that scored higher and lower in `to` than in `from`, of those that both scored.'),
});
export type Change = z.infer<typeof changeSchema>;

export const peakSchema = z.object({
  best: z.string().describe("The best checkpoint's task."),
  last: z.string(),
  difference: z.number().describe('Last minus best.'),
  p: z
    .number()
    .nullable()
    .describe('Corrected for the best having been picked. Null if untested, or the last is best.'),
  evidence: z.enum(EVIDENCE).nullable(),
  behind: z.boolean().describe('The last checkpoint is shown to be worse than the best.'),
});
export type Peak = z.infer<typeof peakSchema>;

export const historySeriesSchema = z.object({
  system: z.string(),
  dataset: z.string(),
  metric: z.string(),
  better: metricChoiceSchema.shape.better,
  label: z.string().describe("What sets it apart from the dataset's other series; empty where there are none."),
  axis: z.enum(['step', 'date']),
  evidence: z.enum(SERIES_EVIDENCE).describe('What the search for changes rested on.'),
  trend: z
    .enum(['worse', 'recovered', 'better', 'moved', 'steady', 'untested'])
    .describe('By step: the last checkpoint against the best. By date: what the last change did.'),
  summary: z.string(),
  points: z.array(pointSchema),
  changes: z.array(changeSchema),
  peak: peakSchema.nullable().describe('For checkpoints, where a direction is better.'),
});
export type HistorySeries = z.infer<typeof historySeriesSchema>;

export const historySchema = z.object({
  system: z.string(),
  names: z.array(z.string()).describe('The recorded names that it stands for.'),
  overlaid: z.array(z.string()).describe('The systems of `with`.'),
  period: periodSchema,
  metrics: z.array(z.string()).describe('What `metric` can be.'),
  notes: z.array(z.string()),
  series: z.array(historySeriesSchema).describe('Datasets that got worse come first, the surest at the top.'),
});
export type History = z.infer<typeof historySchema>;
