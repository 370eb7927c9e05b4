import { z } from 'zod';
import { longList } from '@/lib/domain/first-fault';
import { LIMITS } from '@/lib/domain/limits';
import { keyedBy, name } from '@/lib/domain/names';
import { judgeRecord, reportedValue, runRecord, snapshot, taskRecord } from '@/lib/domain/record-schema';
import { FINAL_STATUSES } from '@/lib/domain/records';
import { redactName } from '@/lib/domain/redact';
import { anyJson, sample, scoresOf } from '@/lib/domain/sample-schema';

// These are the record's own schemas, with the easier spellings that a script may use.
const A_TIME = 'expected a time with an offset, such as 2026-10-01T16:30:00Z';
const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })], A_TIME)
  .refine((text) => !(Date.parse(text) < 0), 'is before 1970');
/** Scripts often hold a revision or a subset as a whole number. */
const numbered = <Schema extends z.ZodType>(text: Schema) =>
  z.preprocess((given) => (Number.isSafeInteger(given) ? String(given) : given), text);

/** Scripts send null for what they do not have. */
const orNull = <Schema extends z.ZodType>(schema: Schema) =>
  schema
    .nullable()
    .transform((given) => given ?? undefined)
    .optional();

const judge = z.strictObject({
  ...judgeRecord.pick({ rubric: true }).shape,
  model: name,
  validated: orNull(judgeRecord.shape.validated),
  metrics: longList(z.array(name).min(1)).meta(judgeRecord.shape.metrics.meta()!),
  datasets: longList(z.array(name)).optional().meta(judgeRecord.shape.datasets.meta()!),
});

const dataset = z.strictObject({
  name,
  revision: numbered(name).nullish(),
  ...runRecord.pick({ planned: true, total: true, cluster: true }).shape,
  test: orNull(runRecord.shape.test),
  unstable_ids: orNull(runRecord.shape.unstable_ids),
});

export const startBody = z.strictObject({
  ...taskRecord.pick({ system: true, step: true }).shape,
  datasets: longList(z.array(dataset).min(1)).refine(
    (all) => new Set(all.map((dataset) => redactName(dataset.name))).size === all.length,
    'names one dataset twice',
  ),
  framework: name.nullish(),
  scoring: taskRecord.shape.scoring.nullish().describe('Names a later scoring of outputs that already exist.'),
  rescore_of: name.nullish().describe('The task whose outputs are scored again.'),
  started_at: time.nullish().describe('Defaults to now.'),
  snapshot: snapshot
    .extend({ model_revision: numbered(z.string()).nullish() })
    .nullish()
    .describe('The configuration. Secrets are redacted before it is stored.'),
  judge: z
    .union([judge, longList(z.array(judge))])
    .nullish()
    .describe('One judge, or several.'),
});

export const sampleLine = z.strictObject({
  dataset: name,
  ...sample.shape,
  item: z.union([z.string().min(1).max(LIMITS.itemIdLength), z.int()], 'expected text or a whole number'),
  subset: numbered(z.union([name, z.literal('')], 'expected a name')).nullish(),
  repeat: sample.shape.repeat.nullish(),
  question: anyJson
    .optional()
    .describe(
      'The question itself, before any prompt is applied, or anything that is equal only for the same question.',
    ),
  scores: scoresOf<number | boolean>(['number', 'boolean'], 'expected a number, true, false or null')
    .nullish()
    .describe('By metric id; null is missing. Only a sample with an error may leave this out.'),
  turns: sample.shape.turns.nullish(),
  explanations: sample.shape.explanations.nullish(),
  error: sample.shape.error.nullish(),
  tags: keyedBy(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()], 'expected text')).nullish(),
});

const statedValue = z.strictObject({
  dataset: name,
  ...reportedValue.pick({ metric: true, value: true, n: true }).shape,
  stderr: reportedValue.shape.stderr.refine((stderr) => (stderr ?? 0) >= 0, 'is negative'),
  subset: orNull(numbered(name)),
});

export const finishBody = z.strictObject({
  status: z.enum(FINAL_STATUSES).default('completed'),
  finished_at: time.nullish().describe('Defaults to now.'),
  reported: longList(z.array(statedValue))
    .refine(
      (all) =>
        new Set(all.map(({ dataset, metric, subset }) => `${dataset}\n${metric}\n${subset ?? ''}`)).size === all.length,
      'states one value twice',
    )
    .nullish()
    .describe(
      'Values that the script computed itself. Each stands in place of the mean of its samples, if it has any.',
    ),
});

export type StartBody = z.infer<typeof startBody>;
export type FinishBody = z.infer<typeof finishBody>;

export const archiveBody = z.strictObject({ archived: z.boolean() });
