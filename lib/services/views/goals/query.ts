import { z } from 'zod';
import { parseLimits } from '@/lib/domain/decision/limits-param';
import { goalDefinition } from '@/lib/domain/definitions';
import { name } from '@/lib/domain/names';
import { offset, optional, periodFields } from '../query-fields';

const limits = z
  .string()
  .max(5_000)
  .refine((text) => parseLimits(text) !== null, 'expected METRIC:LIMIT, where a limit is a number, baseline or none');

/** A period and what-if changes to a goal, as pages, routes and commands all take them. */
export const goalQuery = z.object({
  ...periodFields,
  /** Decide on this metric instead. */
  metric: optional(name),
  /** Replaces the goal's own `margin` too. */
  strategy: optional(goalDefinition.shape.strategy.unwrap()),
  margin: optional(z.coerce.number().min(0)),
  /** See lib/domain/decision/limits-param.ts. A metric that the goal does not weigh is added. */
  limits: optional(limits),
  baseline: optional(name),
  /** Break the deciding metric down by `subset` or by `tag:NAME`. */
  by: optional(z.string().regex(/^(subset|tag:.+)$/s, 'expected "subset" or "tag:NAME"')),
});
export type GoalQuery = z.output<typeof goalQuery>;

export const rankingDownloadQuery = goalQuery.extend({ format: optional(z.enum(['json', 'csv', 'md'])) });

export const goalListQuery = z.object({
  ...periodFields,
  offset,
  limit: optional(z.coerce.number().int().min(1).max(1_000)),
});
