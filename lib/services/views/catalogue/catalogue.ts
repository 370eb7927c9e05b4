import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { type ArmsWithSets, countArmsBySets, type RunScope } from '@/db/queries/arm-counts';
import { readDefinitions } from '@/db/queries/definitions';
import { readJudgesOfMetricSets } from '@/db/queries/labels';
import { readMetrics } from '@/db/queries/metrics';
import { byText } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import { type MetricReading, readMetric } from '@/lib/domain/metric-reading';
import { type Period, resolvePeriod } from '@/lib/domain/periods';
import { weighedAxes } from '@/lib/domain/weighed';
import { systemsOfFamily } from '@/lib/services/reading/families';
import { readValidate } from '@/lib/services/reading/judges/validation';
import { metricReadingSchema, periodSchema } from '@/lib/services/reading/schemas';
import { familyArms, readFamilyRuns } from './family-arms';
import { countedKeys, liveMetricSets, type MetricSet } from './metric-sets';
import type { CatalogueQuery } from './query';

export const roleSchema = z.enum(['decides', 'weighs', 'describes']);
export type Role = z.infer<typeof roleSchema>;

const partSchema = z.object({ dataset: z.string(), framework: z.string().nullable(), arms: z.number() });

export const catalogueEntrySchema = metricReadingSchema.extend({
  role: roleSchema,
  recorded_on: z
    .array(z.object({ dataset: z.string(), arms: z.number() }))
    .describe('For all time, rescored and judged arms included.'),
  recorded_by: z
    .array(z.string().nullable())
    .describe('The frameworks whose runs record it; null stands for tables and scripts.'),
  decides: z.array(z.string()).describe('Goal ids.'),
  weighs: z.array(z.string()),
  arms_in_period: z.number(),
  in_period: z.array(partSchema).describe('The parts that add up to `arms_in_period`.'),
  in_families: z
    .array(partSchema.extend({ family: z.string() }))
    .describe('Those of its arms in the period whose system has a family.'),
});
export type CatalogueEntry = z.infer<typeof catalogueEntrySchema>;

export const catalogueSchema = z.object({
  period: periodSchema,
  scorings: z.boolean().describe('Whether `arms_in_period` counts rescored and judged arms.'),
  goals: z.array(z.object({ id: z.string(), title: z.string(), datasets: z.array(z.string()) })),
  metrics: z.array(catalogueEntrySchema),
});
export type Catalogue = z.infer<typeof catalogueSchema>;

interface Tally {
  datasets: Map<string, number>;
  frameworks: Set<string | null>;
  inPeriod: Map<string, CatalogueEntry['in_period'][number]>;
}

const emptyTally = (): Tally => ({ datasets: new Map(), frameworks: new Set(), inPeriod: new Map() });

/** An arm has a metric if any of its runs has. Its runs share a dataset and a framework, so any set tells those. */
function withMetrics<Count extends ArmsWithSets>(counts: Count[], sets: Map<number, MetricSet>) {
  return counts.map(({ sets: keys, ...count }) => ({
    ...sets.get(keys[0]!)!,
    metrics: new Set(keys.flatMap((key) => sets.get(key)!.metrics)),
    ...count,
  }));
}

async function tallyArms(
  db: Reader,
  sets: MetricSet[],
  period: Period,
  scorings: boolean,
): Promise<Map<string, Tally>> {
  const byKey = new Map(sets.map((set) => [set.key, set]));
  const ever = withMetrics(await countArmsBySets(db, [...byKey.keys()], { start: null, end: null }), byKey);
  const inPeriod =
    period.start === null && period.end === null
      ? ever.filter(({ rescored }) => scorings || !rescored)
      : withMetrics(await countArmsBySets(db, countedKeys(sets, scorings), period), byKey);

  const tallies = new Map<string, Tally>();
  const tallyOf = (id: string) => tallies.get(id) ?? tallies.set(id, emptyTally()).get(id)!;
  for (const { dataset, framework, metrics, arms } of ever.sort((a, b) => byText(a.dataset, b.dataset))) {
    for (const id of metrics) {
      const { datasets, frameworks } = tallyOf(id);
      datasets.set(dataset, (datasets.get(dataset) ?? 0) + arms);
      frameworks.add(framework);
    }
  }
  for (const { dataset, framework, metrics, arms } of inPeriod) {
    const key = `${dataset}\n${framework}`;
    for (const id of metrics) {
      const parts = tallyOf(id).inPeriod;
      parts.set(key, { dataset, framework, arms: (parts.get(key)?.arms ?? 0) + arms });
    }
  }
  return tallies;
}

/** By metric id. */
async function tallyFamilies(db: Reader, sets: MetricSet[], systems: Definitions['systems'], scope: RunScope) {
  const arms = withMetrics(
    familyArms(await readFamilyRuns(db, systems, scope)),
    new Map(sets.map((set) => [set.key, set])),
  );
  const parts = new Map<string, CatalogueEntry['in_families']>();
  const alike = groupBy(arms, ({ family, dataset, framework }) => `${family}\n${dataset}\n${framework}`);
  for (const [, own] of [...alike].sort(([a], [b]) => byText(a, b))) {
    const { family, dataset, framework } = own[0];
    for (const [id, { length }] of groupBy(
      own.flatMap(({ metrics }) => [...metrics]),
      (id) => id,
    ))
      (parts.get(id) ?? parts.set(id, []).get(id)!).push({ family, dataset, framework, arms: length });
  }
  return parts;
}

/** A metric stands as the least trusted of the judges that ever gave its scores. */
async function overAllJudges(db: Reader, sets: MetricSet[], definitions: Definitions) {
  const validate = await readValidate(db, definitions);
  const byKey = new Map(sets.map((set) => [set.key, set]));
  const judges = validate ? await readJudgesOfMetricSets(db, [...byKey.keys()]) : [];
  return (reading: MetricReading) =>
    validate && reading.validated !== null
      ? validate(
          reading,
          judges.filter((judge) => byKey.get(judge.metric_set_key)!.metrics.includes(reading.id)),
        )
      : reading;
}

function goalsByMetric(goals: Definitions['goals']) {
  const uses = new Map<string, Pick<CatalogueEntry, 'decides' | 'weighs'>>();
  const usesOf = (id: string) => uses.get(id) ?? uses.set(id, { decides: [], weighs: [] }).get(id)!;
  for (const [id, goal] of [...goals].sort(([a], [b]) => byText(a, b))) {
    usesOf(goal.decides).decides.push(id);
    for (const { metric } of weighedAxes(goal)) if (metric !== goal.decides) usesOf(metric).weighs.push(id);
  }
  return uses;
}

/** The metrics that an arm records or a goal decides on. `only` asks for one, which may be merely weighed. */
export async function catalogue(db: Reader, query: CatalogueQuery = {}, only?: string): Promise<Catalogue> {
  const period = resolvePeriod(query);
  const scorings = query.scorings ?? false;
  const wanted = (id: string) => only === undefined || id === only;
  const [definitions, sources, sets] = await Promise.all([readDefinitions(db), readMetrics(db), liveMetricSets(db)]);
  const tallies = await tallyArms(
    db,
    sets.filter((set) => set.metrics.some(wanted)),
    period,
    scorings,
  );
  const families = await tallyFamilies(db, sets, definitions.systems, {
    ...period,
    setKeys: countedKeys(
      sets.filter((set) => set.metrics.some(wanted)),
      scorings,
    ),
    systems: systemsOfFamily(definitions.systems, query.family),
  });
  const validated = await overAllJudges(db, sets, definitions);
  const uses = goalsByMetric(definitions.goals);
  const named = only === undefined ? [...definitions.goals.values()].map((goal) => goal.decides) : uses.keys();
  const ids = new Set([...tallies.keys(), ...named]);

  const metrics = [...ids]
    .filter((id) => wanted(id) && (query.family === undefined || families.has(id)))
    .sort(byText)
    .map((id): CatalogueEntry => {
      const { datasets, frameworks, inPeriod } = tallies.get(id) ?? emptyTally();
      const { decides, weighs } = uses.get(id) ?? { decides: [], weighs: [] };
      const in_families = families.get(id) ?? [];
      const in_period =
        query.family === undefined
          ? [...inPeriod].sort(([a], [b]) => byText(a, b)).map(([, part]) => part)
          : in_families.map(({ family: _, ...part }) => part);
      return {
        ...validated(readMetric(id, { definition: definitions.metrics.get(id), source: sources.get(id) })),
        role: decides.length > 0 ? 'decides' : weighs.length > 0 ? 'weighs' : 'describes',
        recorded_on: [...datasets].map(([dataset, arms]) => ({ dataset, arms })),
        recorded_by: [...frameworks].sort(),
        decides,
        weighs,
        arms_in_period: in_period.reduce((sum, { arms }) => sum + arms, 0),
        in_period,
        in_families,
      };
    });
  const goals = [...definitions.goals].map(([id, goal]) => ({ id, title: goal.title ?? id, datasets: goal.datasets }));
  return { period, scorings, goals, metrics };
}
