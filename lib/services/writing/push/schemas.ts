import { z } from 'zod';
import { LIMITS } from '@/lib/domain/limits';
import { keyedBy, name } from '@/lib/domain/names';
import { FINAL_STATUSES, type Json } from '@/lib/domain/records';
import { isObject } from '@/lib/importers/parsing/json';

/** Bodies are parsed JSON already, so this needs no check. */
const anyJson = z.unknown() as z.ZodType<Json>;
const count = z.int().min(0);
const A_TIME = 'expected a time with an offset, such as 2026-10-01T16:30:00Z';
const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 })], A_TIME)
  .refine((text) => !(Date.parse(text) < 0), 'is before 1970');
/** Scripts often hold a revision or a subset as a whole number. */
const numbered = <Schema extends z.ZodType>(text: Schema) =>
  z.preprocess((given) => (Number.isSafeInteger(given) ? String(given) : given), text);

const judge = z.strictObject({
  model: name,
  rubric: z.string().nullish(),
  validated: z.boolean().nullish().describe('Whether the judge was checked against human ratings.'),
  metrics: z.array(name).min(1).describe("The metrics that hold this judge's scores."),
  datasets: z.array(name).optional().describe("The datasets that it judges, if not all of the task's."),
});

export const startBody = z.strictObject({
  system: name.describe('What is evaluated: a model, or a model with a prompt and settings.'),
  datasets: z
    .array(
      z.strictObject({
        name,
        revision: numbered(name).nullish(),
        planned: count.nullish().describe('The items that this task sets out to do.'),
        total: count.nullish().describe('The items in the whole dataset.'),
      }),
    )
    .min(1)
    .refine((all) => new Set(all.map((dataset) => dataset.name)).size === all.length, 'names one dataset twice'),
  framework: name.nullish(),
  scoring: name.or(z.literal('')).nullish().describe('Names a later scoring of outputs that already exist.'),
  rescore_of: name.nullish().describe('The task whose outputs are scored again.'),
  started_at: time.nullish().describe('Defaults to now.'),
  snapshot: z
    .object({
      model: z.string().nullish(),
      model_revision: numbered(z.string()).nullish(),
      framework_version: z.string().nullish(),
      prompt: anyJson.optional(),
      engine_args: z
        .union([z.record(z.string(), anyJson), z.string()], 'expected an object, or text such as "a=1,b=2"')
        .nullish(),
    })
    .catchall(anyJson)
    .nullish()
    .describe('The configuration. Secrets are redacted before it is stored.'),
  judge: z
    .union([judge, z.array(judge)])
    .nullish()
    .describe('One judge, or several.'),
});

/** Checked in place: `z.record` copies every score, which would take longer than storing it. */
const scores = z
  .custom<Record<string, number | boolean | null>>(isObject, 'expected an object of scores')
  .check(({ value, issues }) => {
    for (const metric in value) {
      const score = value[metric];
      if (typeof score === 'number' || typeof score === 'boolean' || score === null) continue;
      issues.push({ code: 'custom', input: score, path: [metric], message: 'expected a number, true, false or null' });
    }
  })
  .meta({ type: 'object', additionalProperties: { type: ['number', 'boolean', 'null'] } });

export const sampleLine = z.strictObject({
  dataset: name,
  item: z.union([z.string().min(1).max(LIMITS.itemIdLength), z.int()], 'expected text or a whole number'),
  subset: numbered(z.union([name, z.literal('')], 'expected a name')).nullish(),
  repeat: z.uint32().nullish().describe('Tells attempts at one item apart.'),
  scores: scores.nullish().describe('By metric id; null is missing. Only a sample with an error may leave this out.'),
  input: anyJson.optional(),
  expected: anyJson.optional(),
  output: anyJson.optional(),
  error: z.string().nullish(),
  tags: keyedBy(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()], 'expected text')).nullish(),
});

export const finishBody = z.strictObject({
  status: z.enum(FINAL_STATUSES).default('completed'),
  finished_at: time.nullish().describe('Defaults to now.'),
});

export type StartBody = z.infer<typeof startBody>;
export type FinishBody = z.infer<typeof finishBody>;

export const archiveBody = z.strictObject({ archived: z.boolean() });
