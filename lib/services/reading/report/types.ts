import { z } from 'zod';
import { directionSchema, intervalSchema, jsonSchema, metricKindSchema, validationSchema } from '../schemas';
import { taskStateSchema } from '../task/find';

export const reportSnapshotSchema = z
  .object({
    model: z.string().nullable(),
    model_revision: z.string().nullable(),
    framework: z.string().nullable(),
    framework_version: z.string().nullable(),
    datasets: z.array(
      z.object({
        name: z.string(),
        revision: z.string().nullable(),
        settings: jsonSchema,
        test: jsonSchema.optional(),
      }),
    ),
    prompt: jsonSchema,
    plugins: jsonSchema,
    engine_args: jsonSchema,
  })
  .catchall(jsonSchema);
export type ReportSnapshot = z.infer<typeof reportSnapshotSchema>;

/** Counts are of items, and null where unknown. */
export const coverageSchema = z.object({
  dataset: z.string(),
  total: z.number().nullable(),
  planned: z.number().nullable(),
  recorded: z.number().describe('Items that have a sample.'),
  errored: z.number().describe('Items that have an errored sample.'),
  missing: z.number().nullable().describe('Planned items that have no sample.'),
  samples: z.number().describe('Attempts, which is more than `recorded` where items are repeated.'),
  finished: z.boolean(),
  limited: z.boolean().describe('Either makes the run not comparable with public leaderboards.'),
  custom_prompt: z.boolean(),
  cluster: z.string().nullable().describe('The tag that the source names as grouping items that are not independent.'),
  primary_metric: z.string().nullable().describe('What failures are judged on when nobody chose.'),
});
export type Coverage = z.infer<typeof coverageSchema>;

export const reportMetricSchema = z.object({
  id: z.string(),
  name: z.string().describe("The source's raw name."),
  variant: z.string().nullable(),
  dataset: z.string(),
  subset: z.string().nullable().describe("Null for the dataset's own value."),
  parent_subset: z.string().nullable().optional(),
  plugin: z.string().nullable(),
  kind: metricKindSchema.nullable(),
  direction: directionSchema.nullable(),
  aggregation: z.string(),
  value: z.number().nullable(),
  n: z.number().nullable(),
  ci: intervalSchema.nullable(),
  stderr: z.number().nullable().describe("The standard error that the source states, on the value's scale."),
  // The rest is only on a dataset's own value.
  description: z.string().nullable().optional(),
  reported: z.boolean().optional().describe("The value is the source's own figure, not a mean taken here."),
  usable: z.boolean().optional().describe('The per-item scores give the value, at `scale` times their own.'),
  scale: z.number().optional(),
  fraction: z
    .tuple([z.number(), z.number()])
    .nullable()
    .optional()
    .describe('For a 0/1 metric: the samples that scored 1, of those scored. Null where that is not the value.'),
  value_errors_as_wrong: z.number().nullable().optional().describe('For a 0/1 metric with errored samples.'),
  note: z.string().nullable().optional(),
});
export type ReportMetric = z.infer<typeof reportMetricSchema>;

export const judgeSchema = z.object({
  model: z.string().nullable(),
  rubric: z.string().nullable(),
  parse_success_rate: z.number().nullable(),
  validated: z.boolean(),
  agreement: validationSchema.shape.agreement,
  scores: z.array(reportMetricSchema.pick({ id: true, name: true, dataset: true, value: true, n: true, ci: true })),
  counts_unparsed: z.boolean().describe("The framework's reported value counts unparsed verdicts as wrong."),
});
export type Judge = z.infer<typeof judgeSchema>;

export const reportSchema = taskStateSchema.extend({
  report_id: z.string(),
  task_id: z.string(),
  origin: z.enum(['import', 'push']),
  rescore_of: z.string().nullable().describe('The task whose outputs this one scores again.'),
  step: z.number().nullable().describe('The training step of the checkpoint, where the source states one.'),
  snapshot: reportSnapshotSchema,
  coverage: z.array(coverageSchema),
  metrics: z.array(reportMetricSchema),
  judge: judgeSchema
    .extend({ panel: z.array(judgeSchema).optional() })
    .nullable()
    .describe('The first judge; with several, `panel` has them all.'),
  notes: z.array(z.string()),
});
export type Report = z.infer<typeof reportSchema>;
