import { z } from 'zod';
import { longList } from './first-fault';
import { keyedBy, name } from './names';
import { DIRECTIONS, METRIC_KINDS } from './records';

const share = z.number().min(0).max(1);

export const metricDefinition = z.strictObject({
  description: z.string().optional(),
  better: z.enum(DIRECTIONS).optional(),
  fails_below: z.number().optional(),
  fails_above: z.number().optional(),
  kind: z.enum(METRIC_KINDS).optional(),
  validated: z.boolean().optional(),
  /** The metric that holds people's ratings of what this one's judge scores. */
  human_ratings: name.optional(),
  /** What the lower end of the judge's agreement with people must pass. */
  min_kappa: share.optional(),
  range: z
    .tuple([z.number(), z.number()], 'expected the least and the greatest value, such as [1, 10]')
    .refine(([least, most]) => least < most, 'the least value comes first')
    .optional(),
});

export const datasetDefinition = z.strictObject({
  /** The n of results that state none. */
  items: z.int().min(1).optional(),
  /** The tag whose values group items that are not independent. */
  cluster: name.optional(),
});

export const weighedDefinition = z.strictObject({
  stat: z.enum(['mean', 'p50', 'p95']).optional(),
  limit: z.union([z.number(), z.literal('baseline')], 'expected a number or "baseline"').optional(),
});

const names = (list: z.ZodArray<typeof name>) =>
  z.preprocess((given) => (typeof given === 'string' ? [given] : given), longList(list));

/** `latency_ms: p95` is short for `{ stat: p95 }`. */
const weighedAxis = z.preprocess(
  (given) => (weighedDefinition.shape.stat.unwrap().safeParse(given).success ? { stat: given } : given),
  z.union([z.boolean(), z.null(), weighedDefinition], 'expected { stat, limit }, a stat alone, or false'),
);

/** A list of metrics weighs each as it is. */
const weighs = z.preprocess(
  (given) =>
    Array.isArray(given) && given.every((id) => typeof id === 'string')
      ? Object.fromEntries(given.map((id) => [id, true]))
      : given,
  keyedBy(name, weighedAxis),
);

const weights = keyedBy(name, z.number().min(0));

export const goalDefinition = z
  .strictObject({
    title: z.string().optional(),
    datasets: names(z.array(name).min(1)),
    decides: name,
    weighs: weighs.optional(),
    strategy: z.enum(['quality_first', 'balanced', 'frugal']).optional(),
    margin: z.number().min(0).optional(),
    tie_break: names(z.array(name)).optional(),
    min_items: z.int().min(0).optional(),
    min_coverage: share.optional(),
    baseline: name.optional(),
    /** Only the arms with these settings are ranked. */
    settings: keyedBy(name, z.union([z.string(), z.number(), z.boolean(), z.null()], 'expected one value')).optional(),
    combine: z.literal('mean').optional(),
    weights: weights.optional(),
  })
  .refine((goal) => !goal.weights || goal.combine, { path: ['weights'], error: 'needs "combine: mean"' })
  .refine(
    (goal) =>
      goal.baseline !== undefined ||
      !Object.values(goal.weighs ?? {}).some((axis) => typeof axis === 'object' && axis?.limit === 'baseline'),
    { path: ['baseline'], error: 'is needed, because a weighed metric has "limit: baseline"' },
  );

export const gateCondition = z
  .strictObject({
    dataset: name.optional(),
    metric: name.optional(),
    /** In the place of `dataset`: the condition is on the mean over these. */
    datasets: names(z.array(name).min(1)).optional(),
    combine: z.literal('mean').optional(),
    weights: weights.optional(),
    at_least: z.number().optional(),
    at_most: z.number().optional(),
    no_worse_than: name.optional(),
    margin: z.number().min(0).optional(),
  })
  .refine((rule) => (rule.dataset === undefined) !== (rule.datasets === undefined), {
    path: ['dataset'],
    error: 'give either dataset, or datasets for a mean',
  })
  .refine((rule) => rule.datasets || rule.metric !== undefined, { path: ['metric'], error: 'is required' })
  .refine((rule) => rule.datasets || !(rule.weights || rule.combine), {
    path: ['datasets'],
    error: 'is needed for a mean',
  })
  .refine((rule) => !rule.datasets || [rule.at_least, rule.at_most, rule.margin].every((bound = 0) => bound <= 1), {
    error: 'a mean over datasets runs from 0 to 1, so no bound or margin can be over 1',
  })
  .refine((rule) => [rule.at_least, rule.at_most, rule.no_worse_than].some((part) => part !== undefined), {
    error: 'needs at_least, at_most or no_worse_than',
  })
  .refine((rule) => (rule.no_worse_than === undefined) === (rule.margin === undefined), {
    path: ['margin'],
    error: 'margin and no_worse_than go together',
  });

export const gateDefinition = z.strictObject({
  title: z.string().optional(),
  min_coverage: share.optional(),
  require: longList(z.array(gateCondition).min(1)),
});

const dollars = z.number().min(0, 'a price cannot be negative');

export const systemDefinition = z.strictObject({
  matches: names(z.array(name)).optional().describe('The recorded names that it stands for. `*` is any text.'),
  family: name.optional(),
  price: z.strictObject({ input: dollars, output: dollars }).optional().describe('US dollars a million tokens.'),
});

/** Each section holds definitions by id. One that is added here is stored, applied, exported and deleted as the others are. */
export const definitionsDocument = z.strictObject({
  metrics: keyedBy(name, metricDefinition).nullish(),
  datasets: keyedBy(name, datasetDefinition).nullish(),
  goals: keyedBy(name, goalDefinition).nullish(),
  gates: keyedBy(name, gateDefinition).nullish(),
  systems: keyedBy(name, systemDefinition).nullish(),
  settings: z.strictObject({ ignore: names(z.array(name)).optional() }).nullish(),
});

export const DEFINITION_KINDS = definitionsDocument.keyof().options;

export type MetricDefinition = z.infer<typeof metricDefinition>;
export type DatasetDefinition = z.infer<typeof datasetDefinition>;
export type WeighedDefinition = z.infer<typeof weighedDefinition>;
export type GoalDefinition = z.infer<typeof goalDefinition>;
export type GateCondition = z.infer<typeof gateCondition>;
export type GateDefinition = z.infer<typeof gateDefinition>;
export type SystemDefinition = z.infer<typeof systemDefinition>;
export type Price = NonNullable<SystemDefinition['price']>;
export type DefinitionsDocument = z.infer<typeof definitionsDocument>;

export type DefinitionKind = keyof DefinitionsDocument;

type Section<Kind extends DefinitionKind> = Required<NonNullable<DefinitionsDocument[Kind]>>;

/** A project's definitions by id. Maps, because ids are users' text and may be `constructor`. */
export type Definitions = { [Kind in DefinitionKind]: Map<string, Section<Kind>[keyof Section<Kind>]> };
