import { z } from 'zod';
import { parseLimits } from '@/lib/domain/decision/limits-param';
import { name } from '@/lib/domain/names';
import { goalQuery } from '../goals/query';
import { optional, periodFields } from '../query-fields';

/** Weights are written as limits are. Null unless each is a number of 0 or more. */
export function parseWeights(text = ''): Record<string, number> | null {
  const entries = [...(parseLimits(text) ?? [['', -1]])];
  return entries.every(([, weight]) => typeof weight === 'number' && weight >= 0)
    ? (Object.fromEntries(entries) as Record<string, number>)
    : null;
}

const suiteFields = {
  datasets: optional(z.string().max(20_000)).describe(
    'The datasets, as A,B. A name that ends in * folds its matches into one column. The default is the most that two systems share.',
  ),
  weights: optional(
    z
      .string()
      .max(5_000)
      .refine((text) => parseWeights(text) !== null, 'expected DATASET:WEIGHT, with weights of 0 or more'),
  ).describe('Weights other than 1, as mmlu:2,gsm8k:0.5.'),
  metric: optional(name).describe("Take this metric wherever it is recorded, and not each dataset's primary one."),
  unfold: optional(z.stringbool()).describe("Count each of a benchmark's parts as a dataset."),
};

export const suiteQuery = z.object({
  ...suiteFields,
  baseline: optional(name).describe('The system or report to hold the others against.'),
  systems: optional(z.string()).describe('Keep the systems whose name holds this text, in any case.'),
  ...goalQuery.pick({ strategy: true, margin: true, limits: true, settings: true, family: true }).shape,
  ...periodFields,
});
export type SuiteQuery = z.output<typeof suiteQuery>;

export const systemsQuery = z.object({
  a: name.describe("The first system's name, or a task's id."),
  b: name.describe('The second.'),
  ...suiteFields,
  settings: goalQuery.shape.settings,
  ...periodFields,
});
export type SystemsQuery = z.output<typeof systemsQuery>;
