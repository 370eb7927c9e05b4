/** What is probably a slip in definitions, though results that arrive later could make it right. */
import type { Reader } from '@/db/executor';
import { readTagNames } from '@/db/queries/figures';
import { readRecordedNames } from '@/db/queries/metrics';
import { readLargestValue, readSystemsOn } from '@/db/queries/recorded';
import { readRunsOnDatasets } from '@/db/queries/runs';
import { matchesPattern, weighable } from '@/lib/domain/benchmarks';
import type { DefinitionsDocument, GoalDefinition } from '@/lib/domain/definitions';
import { nearestHint, nearestName } from '@/lib/domain/nearest';
import { resolvePeriod } from '@/lib/domain/periods';
import { findTask } from '@/lib/services/reading/task/find';

/** Finding the nearest name means comparing with every one, and nobody reads this many hints. */
const MOST_HINTS = 200;

function noResults(noun: string, name: string, known: string[]): string {
  const nearest = nearestName(name, known);
  return `the ${noun} "${name}" has no results yet.${nearest ? ` The nearest name is "${nearest}".` : ''}`;
}

/** Points that are typed for a share make a margin that every arm is within. */
export async function marginNote(db: Reader, { margin = 0, datasets, decides }: GoalDefinition) {
  if (margin < 1) return;
  const largest = await readLargestValue(db, datasets, decides);
  if (largest === null || largest > 1) return;
  return `A margin of ${margin} lets any arm pass for the leader's equal, as no value of ${decides} is over 1. Did you mean ${Number((margin / 100).toPrecision(12))}?`;
}

async function baselineNote(db: Reader, { baseline, datasets }: GoalDefinition) {
  if (baseline === undefined) return;
  const systems = await readSystemsOn(db, datasets);
  // An arm's label is its system's name and what sets it apart.
  if (systems.some((system) => baseline === system || baseline.startsWith(`${system} (`))) return;
  if (!(await findTask(db, baseline))) return noResults('baseline', baseline, systems);
}

/** A cluster that no sample has would leave the intervals too narrow, without a sign. */
async function clusterNote(db: Reader, dataset: string, cluster: string) {
  const runs = await readRunsOnDatasets(db, [dataset], resolvePeriod({}));
  const tags = await readTagNames(
    db,
    runs.map(({ key }) => key),
  );
  if (runs.length > 0 && !tags.includes(cluster))
    return `no sample has the tag "${cluster}".${nearestHint(cluster, tags)}`;
}

export async function notesOn(db: Reader, { datasets, metrics, goals, gates }: DefinitionsDocument): Promise<string[]> {
  const known = await readRecordedNames(db);
  const notes = new Set<string>();
  function check(owner: string, noun: 'dataset' | 'metric', name: string) {
    const names = known[`${noun}s`];
    if (names.includes(name) || names.some((own) => matchesPattern(name, own))) return;
    notes.add(`${owner}: ${noResults(noun, name, notes.size < MOST_HINTS ? names : [])}`);
  }
  function checkWeights(
    owner: string,
    { datasets = [], weights = {} }: Partial<Pick<GoalDefinition, 'datasets' | 'weights'>>,
  ) {
    const columns = weighable(datasets, known.datasets);
    for (const name of Object.keys(weights).filter((own) => !columns.includes(own)))
      notes.add(
        `${owner}: the weight of "${name}" changes nothing, as it is not among the datasets.${nearestHint(name, columns)}`,
      );
  }
  for (const [id, { human_ratings = id }] of Object.entries(metrics ?? {}))
    for (const metric of [id, human_ratings]) check(`metrics.${id}`, 'metric', metric);
  for (const [id, { cluster }] of Object.entries(datasets ?? {})) {
    check(`datasets.${id}`, 'dataset', id);
    const note = cluster !== undefined && (await clusterNote(db, id, cluster));
    if (note) notes.add(`datasets.${id}: ${note}`);
  }
  for (const [id, goal] of Object.entries(goals ?? {})) {
    for (const dataset of goal.datasets) check(`goals.${id}`, 'dataset', dataset);
    checkWeights(`goals.${id}`, goal);
    const weighed = Object.entries(goal.weighs ?? {}).flatMap(([metric, axis]) => (axis === false ? [] : metric));
    for (const metric of [goal.decides, ...weighed, ...(goal.tie_break ?? [])]) check(`goals.${id}`, 'metric', metric);
    for (const note of [await baselineNote(db, goal), await marginNote(db, goal)])
      if (note) notes.add(`goals.${id}: ${note}`);
  }
  for (const [id, gate] of Object.entries(gates ?? {})) {
    for (const condition of gate.require) {
      for (const dataset of condition.datasets ?? [condition.dataset!]) check(`gates.${id}`, 'dataset', dataset);
      if (condition.metric !== undefined) check(`gates.${id}`, 'metric', condition.metric);
      checkWeights(`gates.${id}`, condition);
      if (condition.no_worse_than !== undefined && !(await findTask(db, condition.no_worse_than)))
        notes.add(`gates.${id}: there is no baseline report "${condition.no_worse_than}" yet.`);
    }
  }
  return [...notes];
}
