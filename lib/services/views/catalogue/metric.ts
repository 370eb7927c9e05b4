import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import type { RunRow } from '@/db/rows';
import type { Definitions } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { COST } from '@/lib/domain/metric-id';
import type { Period } from '@/lib/domain/periods';
import { type ArmGroup, groupArms } from '@/lib/services/reading/arms/groups';
import { measureFinished } from '@/lib/services/reading/arms/measure';
import { readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { partsOn } from '@/lib/services/reading/parts';
import { periodSchema, validationSchema } from '@/lib/services/reading/schemas';
import { percentile } from '@/lib/stats/summary';
import { catalogue, catalogueEntrySchema, catalogueSchema } from './catalogue';
import type { MetricQuery } from './query';

/** A page values every arm of its datasets, so it holds fewer datasets where they are large. */
const DATASETS_PER_PAGE = 12;
const ARMS_PER_PAGE = 1000;

const armValueSchema = z.object({
  label: z.string(),
  system: z.string(),
  task_id: z.string(),
  pooled: z.boolean().describe('The value comes from several runs, of which `task_id` is the latest.'),
  value: z.number(),
});
type ArmValue = z.infer<typeof armValueSchema>;

/** The values of the finished arms that can be ranked together. */
export const spreadSchema = z.object({
  dataset: z.string(),
  title: z.string().describe('The dataset, with what sets this group apart from its others.'),
  separate_because: z.string().nullable(),
  judge_validated: z.boolean().nullable().describe('Null where no judge gave the scores.'),
  judge_agreement: validationSchema.shape.agreement,
  estimated: z.boolean().describe('Some of the values are costs from tokens and a price.'),
  lowest: armValueSchema,
  highest: armValueSchema,
  quartiles: z.tuple([z.number(), z.number(), z.number()]),
  values: z.array(z.number()).describe('One for each arm, ascending.'),
});
export type Spread = z.infer<typeof spreadSchema>;

export const metricViewSchema = catalogueEntrySchema
  .extend(catalogueSchema.pick({ scorings: true, goals: true }).shape)
  .extend({
    period: periodSchema,
    page: z.number().describe('`spread` covers one page of the datasets in `recorded_on`.'),
    page_size: z.number(),
    spread: z.array(spreadSchema),
  });
export type MetricView = z.infer<typeof metricViewSchema>;

async function valuesOf(db: Reader, group: ArmGroup): Promise<ArmValue[]> {
  const { arms, measures } = await measureFinished(db, group);
  return measures
    .flatMap(({ value, runs }, at) =>
      value === null
        ? []
        : {
            label: arms[at]!.label,
            system: runs[0]!.system,
            task_id: runs[0]!.task_id,
            pooled: runs.length > 1,
            value,
          },
    )
    .sort((a, b) => a.value - b.value);
}

/** Arms are grouped and valued by the code that ranks them, so these figures are those of the dataset's page. */
async function spreadOn(db: Reader, id: string, dataset: string, period: Period, definitions: Definitions) {
  const { arms, readings } = await readPeriodArms(db, [dataset], period, definitions, [id]);
  const metricOf = (runs: RunRow[]) => (readings.recordedBy(runs).includes(id) ? id : null);
  const groups = await groupArms(db, arms.get(dataset) ?? [], readings, metricOf);
  const spread: Spread[] = [];
  for (const group of groups) {
    const valued = await valuesOf(db, group);
    if (valued.length === 0) continue;
    const values = valued.map(({ value }) => value);
    const at = (share: number) => percentile(Float64Array.from(values), share)!;
    const { validated, agreement } = readings.read(id, group.runs);
    spread.push({
      dataset: group.dataset,
      title: group.title,
      separate_because: group.separateBecause,
      judge_validated: validated,
      judge_agreement: agreement,
      estimated: id === COST && group.runs.some((run) => run.cost_estimated),
      lowest: valued[0]!,
      highest: valued.at(-1)!,
      quartiles: [at(0.25), at(0.5), at(0.75)],
      values,
    });
  }
  return spread;
}

async function spreadOf(db: Reader, id: string, datasets: string[], period: Period): Promise<Spread[]> {
  const definitions = await readDefinitions(db);
  const part = await partsOn(db, datasets, definitions);
  const spreads = datasets.map((dataset) =>
    part(['spread', id, period], [dataset], () => spreadOn(db, id, dataset, period, definitions)),
  );
  return (await Promise.all(spreads)).flat();
}

export async function metricView(db: Reader, id: string, query: MetricQuery = {}): Promise<MetricView> {
  const { metrics, goals, period, scorings } = await catalogue(db, query, id);
  const entry = metrics[0];
  if (!entry) throw new Problem('not_found', `No arm records a metric ${JSON.stringify(id)}, and no goal uses it.`);
  const { page = 1 } = query;
  const { recorded_on } = entry;
  const armsPerDataset = recorded_on.reduce((sum, { arms }) => sum + arms / recorded_on.length, 0);
  const pageSize = Math.min(DATASETS_PER_PAGE, Math.ceil(ARMS_PER_PAGE / armsPerDataset));
  const datasets = recorded_on.slice((page - 1) * pageSize, page * pageSize);
  const used = new Set([...entry.decides, ...entry.weighs]);
  return {
    ...entry,
    period,
    scorings,
    goals: goals.filter((goal) => used.has(goal.id)),
    page,
    page_size: pageSize,
    spread: await spreadOf(
      db,
      id,
      datasets.map(({ dataset }) => dataset),
      period,
    ),
  };
}
