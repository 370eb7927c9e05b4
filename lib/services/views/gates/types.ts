import { z } from 'zod';
import { gateDefinition } from '@/lib/domain/definitions';
import {
  actorSchema,
  directionSchema,
  evidenceSchema,
  intervalSchema,
  metricKindSchema,
  validationSchema,
} from '@/lib/services/reading/schemas';

export const findingSchema = z.object({
  passed: z.boolean(),
  reason: z.string(),
});
export type Finding = z.infer<typeof findingSchema>;

/** The test against a baseline. The difference is the report's value minus the baseline's. */
export const baselineFiguresSchema = z.object({
  report_id: z.string(),
  digest: z.string().nullable(),
  evidence: evidenceSchema.optional(),
  shared: z.number().nullable(),
  difference: z.number().nullable(),
  ci: intervalSchema.nullable(),
  p_noninferior: z.number().nullable().describe('One-sided: small where the report is within the margin.'),
});
export type BaselineFigures = z.infer<typeof baselineFiguresSchema>;

export const checkSchema = findingSchema.extend({
  requirement: z.string().describe('What had to be true, in words.'),
  // The rest is only on a gate's own conditions.
  dataset: z.string().optional(),
  datasets: z.array(z.string()).optional().describe('Of a condition on a mean.'),
  metric: z.string().optional(),
  value: z.number().nullable().optional(),
  n: z.number().nullable().optional(),
  coverage: z
    .number()
    .nullable()
    .optional()
    .describe("The metric's n as a share of the dataset; null where that cannot be known."),
  reading: z
    .object({
      better: directionSchema.nullable(),
      kind: metricKindSchema.nullable(),
      ...validationSchema.shape,
    })
    .optional()
    .describe('How the project read the metric at the time.'),
  baseline: baselineFiguresSchema.optional(),
});
export type Check = z.infer<typeof checkSchema>;

/** One check of one report. It is stored as it was given, and never changes. */
export const gateCheckSchema = z.object({
  check_id: z.number(),
  passed: z.boolean(),
  gate_id: z.string(),
  gate: gateDefinition.describe("The gate's text at the time."),
  report_id: z.string(),
  digest: z.string().nullable().describe('Null where the task was still running.'),
  system: z.string(),
  checked_at: z.string(),
  checked_by: actorSchema.optional().describe('Absent from the checks that version 0.1.0 made.'),
  checks: z
    .array(checkSchema)
    .describe(
      "One for each of the gate's conditions, in order; then one for each rule of all gates that the report breaks.",
    ),
});
export type GateCheck = z.infer<typeof gateCheckSchema>;

export const pastCheckSchema = gateCheckSchema.extend({
  since: z
    .array(z.enum(['gate edited', 'gate removed', 'report superseded', 'report archived']))
    .describe("What has happened since, so that an old pass is not taken for today's."),
});
export type PastCheck = z.infer<typeof pastCheckSchema>;

export const gateSummarySchema = z.object({
  id: z.string(),
  definition: gateDefinition.nullable().describe('Null for a gate that was removed but has checks.'),
  checks: z.number(),
  passed: z.number(),
  latest: pastCheckSchema.nullable(),
});
export type GateSummary = z.infer<typeof gateSummarySchema>;
