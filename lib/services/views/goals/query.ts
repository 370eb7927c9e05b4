import { z } from 'zod';
import { parseLimits } from '@/lib/domain/decision/limits-param';
import { goalDefinition } from '@/lib/domain/definitions';
import { name } from '@/lib/domain/names';
import { setField } from '@/lib/services/reading/samples/query';
import { family, offset, optional, periodFields, settingsField } from '../query-fields';

const limits = z
  .string()
  .max(5_000)
  .refine((text) => parseLimits(text) !== null, 'expected METRIC:LIMIT, where a limit is a number, baseline or none');

/** A period and what-if changes to a goal, as pages, routes and commands all take them. */
export const goalQuery = z.object({
  ...periodFields,
  metric: optional(name).describe('What if this metric decided.'),
  strategy: optional(goalDefinition.shape.strategy.unwrap()).describe('What if the margin followed this strategy.'),
  margin: optional(z.coerce.number().min(0)).describe("What if this were the margin, on the metric's scale."),
  limits: optional(limits).describe(
    'What if these were limits, as latency_ms:2000,false_alarm:baseline,cost_usd:none.',
  ),
  baseline: optional(name).describe('What if this system or report were the baseline.'),
  settings: settingsField,
  family,
  latest: optional(z.stringbool()).describe(
    "Rank only each system's latest arm: its last checkpoint, or else the last to run.",
  ),
  set: setField,
  corrected: optional(z.stringbool()).describe(
    "Rank on the values as reviewers' marks correct them, without bad items.",
  ),
  by: optional(z.string().regex(/^(subset|tag:.+)$/s, 'expected "subset" or "tag:NAME"')).describe(
    'Break the deciding metric down by `subset` or by `tag:NAME`.',
  ),
});
export type GoalQuery = z.output<typeof goalQuery>;

export const goalListQuery = z.object({
  ...periodFields,
  offset,
  limit: optional(z.coerce.number().int().min(1).max(1_000)),
});
