/** Parts of answers whose types belong to lower layers, which stay free of zod because pages' scripts use them. */

import { z } from 'zod';
import { SOURCES } from '@/lib/domain/audit';
import { STRATEGY_SHARES, type Strategy } from '@/lib/domain/decision/strategies';
import { weighedDefinition } from '@/lib/domain/definitions';
import type { MetricReading } from '@/lib/domain/metric-reading';
import { type FailureRule, OUTCOMES } from '@/lib/domain/outcome';
import { BUCKET_UNITS, type Period } from '@/lib/domain/periods';
import { DIRECTIONS, FINAL_STATUSES, type Json, METRIC_KINDS, type Part, type Turn } from '@/lib/domain/records';
import { RUN_MARKS } from '@/lib/domain/run-marks';
import type { Agreement } from '@/lib/domain/validation';
import type { StoredSample } from '@/lib/packing/chunk';
import { EVIDENCE } from '@/lib/stats/evidence';

export const jsonSchema = z.unknown() as z.ZodType<Json>;
export const actorSchema = z.object({ name: z.string(), via: z.enum(SOURCES).describe('How the name is known.') });
export const intervalSchema = z.tuple([z.number(), z.number()]);
export const directionSchema = z.enum(DIRECTIONS);
export const metricKindSchema = z.enum(METRIC_KINDS);
export const taskStatusSchema = z.enum(['running', ...FINAL_STATUSES]);
export const bucketUnitSchema = z.enum(BUCKET_UNITS);
export const strategySchema = z.enum(Object.keys(STRATEGY_SHARES) as Strategy[]);
export const runMarkSchema = z.enum(RUN_MARKS);
export const outcomeSchema = z.enum(OUTCOMES);
export const outcomeCountsSchema = z.object({
  passed: z.number(),
  failed: z.number(),
  errored: z.number(),
  unscored: z.number(),
  scored: z.number(),
});
export const weighedAxisSchema = z.object({ metric: z.string(), stat: weighedDefinition.shape.stat.unwrap() });

const text = z.string().optional();

export const periodSchema = z.object({
  preset: z.string(),
  from: z.string().nullable(),
  to: z.string().nullable(),
  start: z.number().nullable().describe('Epoch milliseconds. A time is inside when start <= time < end.'),
  end: z.number().nullable(),
  zone: z.string(),
  label: z.string(),
  query: z.object({ period: text, from: text, to: text, tz: text }),
}) satisfies z.ZodType<Period>;

const measuredSchema = z.object({
  statistic: z.enum(['kappa', 'rank_correlation']),
  value: z.number(),
  ci: intervalSchema,
  n: z.number(),
  bar: z.number(),
  passes: z.boolean().describe("The interval's lower end is over the bar."),
  report: z.string().describe('With `dataset` and `metric`: where most of the labels are.'),
  dataset: z.string(),
  metric: z.string(),
}) satisfies z.ZodType<Agreement>;

export const validationSchema = z.object({
  validated: z
    .boolean()
    .nullable()
    .describe('The judge passes its bar, or is stated to be validated. Null where no judge gave the scores.'),
  agreement: measuredSchema
    .optional()
    .describe("How the judge agrees with people's random or complete labels. Absent where that was not measured."),
});

export const metricReadingSchema = z.object({
  id: z.string(),
  name: z.string(),
  framework: z.string().nullable(),
  variant: z.string().nullable(),
  plugin: z.string().nullable(),
  kind: metricKindSchema.nullable(),
  better: directionSchema.nullable(),
  aggregation: z.string(),
  description: z.string().nullable(),
  fails_below: z.number().nullable(),
  fails_above: z.number().nullable(),
  ...validationSchema.shape,
}) satisfies z.ZodType<MetricReading>;

export const failureRuleSchema = z.discriminatedUnion('by', [
  z.object({ by: z.literal('verdict'), failing: z.literal([0, 1]) }),
  z.object({
    by: z.literal('threshold'),
    fails_below: z.number().nullable(),
    fails_above: z.number().nullable(),
    scale: z.number(),
  }),
]) satisfies z.ZodType<FailureRule>;

const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['text', 'reasoning', 'error']), text: z.string() }),
  z.object({ type: z.literal('tool_call'), name: z.string(), id: text, arguments: jsonSchema.optional() }),
  z.object({ type: z.literal('tool_result'), name: text, id: text, text: z.string() }),
]) satisfies z.ZodType<Part>;

const turnSchema = z.object({
  role: z.string(),
  content: z.union([z.string(), z.array(partSchema)]),
  tokens_in: z.number().optional(),
  tokens_out: z.number().optional(),
  duration_ms: z.number().optional(),
}) satisfies z.ZodType<Turn>;

export const storedSampleSchema = z.object({
  item: z.string(),
  subset: z.string().nullable(),
  repeat: z.number(),
  question: z.string().nullable(),
  input: jsonSchema,
  expected: jsonSchema,
  output: jsonSchema,
  turns: z.array(turnSchema),
  explanations: z.record(z.string(), z.string()),
  error: z.string().nullable(),
  tags: z.record(z.string(), z.string()),
  scores: z.record(z.string(), z.number()),
}) satisfies z.ZodType<StoredSample>;

export const evidenceSchema = z.enum(EVIDENCE).nullable();
