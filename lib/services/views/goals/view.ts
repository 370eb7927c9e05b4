import { isDeepStrictEqual } from 'node:util';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readTagNames } from '@/db/queries/figures';
import { readRunsWithReviews } from '@/db/queries/reviews';
import { expandPatterns } from '@/lib/domain/benchmarks';
import { parseSettings, writeSettings } from '@/lib/domain/decision/settings-param';
import { DEFAULT_STRATEGY } from '@/lib/domain/decision/strategies';
import type { Definitions, GoalDefinition } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { COST, LATENCY } from '@/lib/domain/metric-id';
import { nearestHint } from '@/lib/domain/nearest';
import { type Period, resolvePeriod } from '@/lib/domain/periods';
import { isScorerRemark } from '@/lib/importers/recording/names';
import { withLatestArms } from '@/lib/services/reading/arms/current';
import { withSettings } from '@/lib/services/reading/arms/differing';
import type { ArmGroup } from '@/lib/services/reading/arms/groups';
import { groupsOfDataset, type PeriodArms, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { choiceOf } from '@/lib/services/reading/arms/readings';
import { goalsByDataset, requireDataset } from '@/lib/services/reading/datasets';
import { armsOfFamily, familiesAmong, familyNotes } from '@/lib/services/reading/families';
import { partsOn } from '@/lib/services/reading/parts';
import { correctArms } from '@/lib/services/reading/reviews/corrected-arms';
import { type ArmsInSet, narrowArms, narrowingOfGroups } from '@/lib/services/reading/sets/arms-within';
import { marginNote } from '@/lib/services/upkeep/definitions/notes';
import { listed, plural } from '@/lib/view/format';
import { baselineTasks } from './baseline';
import { breakdownOf } from './breakdown';
import { decideGroups, groupsOfGoal, metricsNamedBy, readArmsOfGoal, readKnownDatasets } from './decide-goal';
import type { DecidedGroup } from './decide-group';
import { decideSuite } from './decide-suite';
import { groupView } from './group-view';
import type { GoalQuery } from './query';
import { suiteView } from './suite-view';
import type { GoalView } from './types';
import { withWhatIf } from './what-if';

export async function goalView(db: Reader, id: string, query: GoalQuery = {}): Promise<GoalView> {
  const period = resolvePeriod(query);
  const definitions = await readDefinitions(db);
  const defined = definitions.goals.get(id);
  if (!defined)
    throw new Problem(
      'not_found',
      `There is no goal ${JSON.stringify(id)}.${nearestHint(id, [...definitions.goals.keys()])}`,
    );
  const goal = withWhatIf(defined, query);
  const datasets = expandPatterns(goal.datasets, await readKnownDatasets(db, [goal], period));
  const part = await partsOn(db, datasets, definitions);
  const asked = ['goal', id, period, query, await baselineTasks(db, goal.baseline)];
  return part(asked, datasets, () => decideGoal(db, { id, goal, datasets }, { period, definitions, query }));
}

interface Circumstances {
  period: Period;
  definitions: Definitions;
  query: GoalQuery;
}

async function decideGoal(
  db: Reader,
  { id, goal, datasets }: { id: string; goal: GoalDefinition; datasets: string[] },
  { period, definitions, query }: Circumstances,
): Promise<GoalView> {
  const defined = definitions.goals.get(id)!;
  const every = armsOfFamily(await readArmsOfGoal(db, goal, datasets, period, definitions), query.family);
  const wanted = await wantedArms(db, every, every.datasets, query);
  const periodArms = { ...wanted, datasets: 'located' in wanted ? [...wanted.located.keys()] : every.datasets };
  return {
    ...{ kind: 'goal', id, title: defined.title ?? id, defined, effective: goal, goals: [] },
    what_if: !isDeepStrictEqual(goal, defined),
    ...(await rankings(
      db,
      periodArms,
      await groupsOfGoal(db, periodArms, goal),
      { ...goal, datasets: periodArms.datasets },
      period,
      query,
    )),
    ...(goal.combine && !query.set && { suite: suiteView(await decideSuite(db, periodArms, goal), period.zone) }),
  };
}

/** A dataset as a goal with no definition: each group is decided on its primary metric. */
export async function datasetView(db: Reader, name: string, query: GoalQuery = {}): Promise<GoalView> {
  const period = resolvePeriod(query);
  const definitions = await readDefinitions(db);
  const part = await partsOn(db, [name], definitions);
  const asked = ['dataset', period, query, await baselineTasks(db, query.baseline)];
  return part(asked, [name], () => decideDataset(db, name, { period, definitions, query }));
}

async function decideDataset(
  db: Reader,
  name: string,
  { period, definitions, query }: Circumstances,
): Promise<GoalView> {
  const goals = goalsByDataset(definitions).get(name) ?? [];
  const every = withSettings(
    armsOfFamily(
      await readPeriodArms(db, [name], period, definitions, query.metric === undefined ? [] : [query.metric]),
      query.family,
    ),
    parseSettings(query.settings)!,
  );
  const periodArms = await wantedArms(db, every, [name], query);
  if (periodArms.runs.length === 0 && goals.length === 0) await requireDataset(db, name);
  const groups = await groupsOfDataset(db, periodArms, name, query.metric);
  const plain = { datasets: [name], decides: groups[0]?.metric ?? '' };
  const goal = withWhatIf(plain, query);
  return {
    ...{ kind: 'dataset', id: name, title: name, defined: null, effective: goal.decides ? goal : null, goals },
    what_if: query.metric !== undefined || !isDeepStrictEqual(goal, plain),
    ...(await rankings(db, periodArms, groups, goal, period, query)),
  };
}

type WantedArms = (PeriodArms | ArmsInSet) & { correctionNotes?: string[] };

async function wantedArms(
  db: Reader,
  every: PeriodArms,
  datasets: string[],
  { latest, set, corrected }: GoalQuery,
): Promise<WantedArms> {
  const arms = latest ? withLatestArms(every) : every;
  const narrowed = set === undefined ? arms : await narrowArms(db, arms, datasets, set);
  return corrected ? correctArms(db, narrowed) : narrowed;
}

async function rankings(
  db: Reader,
  periodArms: WantedArms,
  armGroups: ArmGroup[],
  goal: GoalDefinition,
  period: Period,
  { by, family, corrected = false }: GoalQuery,
) {
  const decided = await decideGroups(db, armGroups, goal, periodArms);
  const groups = decided.map((group) => groupView(group, period.zone));
  const hasSubsets = decided.some(({ sources }) => [...sources.values()].some(({ measure }) => measure.hasSubsets));
  const tags = await readTagNames(
    db,
    armGroups.flatMap(({ runs }) => runs.map((run) => run.key)),
  );
  const inSet = 'located' in periodArms ? periodArms : null;
  // Breakdowns rest on figures of whole runs.
  const breakdowns = inSet
    ? []
    : [...(hasSubsets ? ['subset'] : []), ...tags.filter((tag) => !isScorerRemark(tag)).map((tag) => `tag:${tag}`)];
  const recorded = periodArms.readings.recordedBy(periodArms.runs);
  const notes = [
    ...(periodArms.correctionNotes ?? []),
    ...(corrected ? uncorrectedNotes(decided) : []),
    ...familyNotes(family),
    ...notesOn(periodArms, armGroups, goal, period, recorded),
    ...changeNotes(armGroups),
  ];
  const onMargin = await marginNote(db, goal);
  if (onMargin) notes.push(onMargin);
  if (inSet?.absent)
    notes.push(`${plural(inSet.absent, 'arm has', 'arms have')} no finished run with items of the set.`);
  if (by !== undefined && inSet) notes.push('A ranking on a set has no breakdowns.');
  else if (by !== undefined && !breakdowns.includes(by))
    notes.push(`These arms cannot be broken down by ${by}. They have ${listed(breakdowns) || 'no subsets or tags'}.`);
  else if (by !== undefined)
    for (const [at, group] of groups.entries()) group.breakdown = await breakdownOf(db, decided[at]!, by);
  return {
    period,
    strategy: goal.margin === undefined ? (goal.strategy ?? DEFAULT_STRATEGY) : null,
    metrics: periodArms.readings.readAll(recorded, periodArms.runs).map(choiceOf),
    families: familiesAmong(periodArms),
    has_reviews: (await readRunsWithReviews(db, goal.datasets)).length > 0,
    ...{ corrected, breakdowns, notes, groups },
    ...(inSet && { set: await narrowingOfGroups(db, inSet, armGroups) }),
  };
}

function uncorrectedNotes(decided: DecidedGroup[]): string[] {
  const ranked = decided
    .flatMap(({ sources }) => [...sources.values()])
    .filter(({ arm, measure }) => arm.finished && measure.value !== null);
  const recorded = ranked.filter(({ measure }) => !measure.scores).length;
  if (recorded === 0) return [];
  const who = recorded === ranked.length ? 'Every arm is' : plural(recorded, 'arm is', 'arms are');
  return [`${who} still shown as recorded, since a value that is no mean of its samples cannot be corrected.`];
}

function changeNotes(groups: ArmGroup[]): string[] {
  const changed = groups.flatMap(({ arms }) => arms.filter(({ beforeChange }) => beforeChange));
  if (changed.length === 0) return [];
  const who =
    changed.length > 3 ? plural(changed.length, 'arm') : listed([...new Set(changed.map(({ label }) => label))]);
  const runs = changed.reduce((sum, { beforeChange }) => sum + beforeChange!.length, 0);
  return [`The score of ${who} really changed, so ${plural(runs, 'earlier run is', 'earlier runs are')} left out.`];
}

function notesOn(
  { arms }: PeriodArms,
  groups: ArmGroup[],
  goal: GoalDefinition,
  period: Period,
  recorded: string[],
): string[] {
  const when = period.start === null && period.end === null ? 'yet' : 'in this period';
  const fixed = goal.settings ? ` with ${writeSettings(goal.settings)}` : '';
  const notes = goal.datasets
    .filter((dataset) => !arms.has(dataset))
    .map((dataset) => `${dataset} has no runs${fixed} ${when}.`);
  if (arms.size === 0) return notes;
  const isStated = (metric: string) => metric === goal.decides || (metric !== COST && metric !== LATENCY);
  for (const metric of new Set(metricsNamedBy(goal))) {
    if (metric && isStated(metric) && !recorded.includes(metric))
      notes.push(`No arm here records ${metric}.${nearestHint(metric, recorded)}`);
  }
  const unlisted = [...arms.values()].flat().length - groups.reduce((sum, group) => sum + group.arms.length, 0);
  if (unlisted > 0)
    notes.push(
      `${plural(unlisted, 'arm is', 'arms are')} not listed, having no score for ${goal.decides || 'any metric'}.`,
    );
  return notes;
}
