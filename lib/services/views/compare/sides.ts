import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readRuns, readRunsOfArm } from '@/db/queries/runs';
import type { RunRow, TaskRow } from '@/db/rows';
import type { Definitions } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { parseMetricId } from '@/lib/domain/metric-id';
import { nearestHint } from '@/lib/domain/nearest';
import { type Period, resolvePeriod } from '@/lib/domain/periods';
import type { SavedSet } from '@/lib/domain/saved-set';
import { type Arm, armsOf } from '@/lib/services/reading/arms/arms';
import { sinceLastChange } from '@/lib/services/reading/arms/current';
import { type Readings, readReadings } from '@/lib/services/reading/arms/readings';
import { goalsByDataset } from '@/lib/services/reading/datasets';
import { armsWithin } from '@/lib/services/reading/sets/arms-within';
import { notOn, requireSet } from '@/lib/services/reading/sets/find';
import { type LocatedSet, locateSet, narrowRuns, refuseWhilePushed } from '@/lib/services/reading/sets/locate';
import { requireTask } from '@/lib/services/reading/task/find';
import type { CompareQuery } from './query';

export type Both<Side> = [Side, Side];

/** The two sides on one dataset that they share. */
export interface Meeting {
  dataset: string;
  arms: Both<Arm>;
  runs: RunRow[];
  readings: Readings;
  /** The metrics that both record, the chosen one first. */
  metrics: string[];
  /** The set that both arms are narrowed to. */
  located?: LocatedSet;
}

export interface Sides {
  tasks: Both<TaskRow>;
  datasets: string[];
  /** Null where they share no dataset. */
  meeting: Meeting | null;
}

export const alone = (run: RunRow): Arm => ({
  label: run.system,
  runs: [run],
  leftOut: 0,
  finished: run.finished === 1,
});

async function armOf(db: Reader, run: RunRow, period: Period, definitions: Definitions, metric?: string): Promise<Arm> {
  const runs = await readRunsOfArm(db, run.arm_key, period);
  const readings = await readReadings(db, runs, definitions);
  const [arm] = await sinceLastChange(db, await armsOf(db, runs), readings, metric === undefined ? [] : [metric]);
  if (arm) return arm;
  throw new Problem(
    'not_found',
    `The arm of task ${run.task_id} has no run on ${run.dataset} that counts in this period.`,
  );
}

/** Each side as far as it has the set's items. An arm's reruns of the set count here. */
async function withinSet(db: Reader, set: SavedSet, whole: Both<Arm>, period: Period | null) {
  const { dataset } = whole[0].runs[0];
  const sides = await Promise.all(
    whole.map(({ runs }) => (period ? readRunsOfArm(db, runs[0].arm_key, period) : runs)),
  );
  refuseWhilePushed(whole.flatMap(({ runs }) => runs));
  const located = await locateSet(db, set, dataset, sides.flat());
  if (!located) throw notOn(set, dataset);
  const narrowed = whole.map(async (arm, at) => {
    const [pooled] = period ? await armsWithin(db, located, sides[at]!) : [];
    return pooled ?? { ...arm, runs: await narrowRuns(db, located, arm.runs) };
  });
  return { located, arms: (await Promise.all(narrowed)) as Both<Arm> };
}

function notShared(field: 'dataset' | 'metric', name: string, shared: string[]): Problem {
  return new Problem('invalid', `${field}: the two do not both have "${name}".${nearestHint(name, shared)}`, { field });
}

/** A metric may be named by its id or, where that is clear, by the framework's name for it. */
function metricNamed(name: string, shared: string[]): string {
  const [named, ...alike] = shared.includes(name) ? [name] : shared.filter((id) => parseMetricId(id).name === name);
  if (named === undefined || alike.length > 0) throw notShared('metric', name, shared);
  return named;
}

/** Finds what a query compares. Without a dataset it is the first shared one that has a goal, else the first. */
export async function readSides(db: Reader, query: CompareQuery): Promise<Sides> {
  const period = resolvePeriod(query);
  const tasks: Both<TaskRow> = [await requireTask(db, query.a), await requireTask(db, query.b)];
  const taskRuns = await readRuns(
    db,
    tasks.map((task) => task.key),
  );
  const [ofA, ofB] = tasks.map(
    ({ key }) => new Map(taskRuns.filter((run) => run.task_key === key).map((run) => [run.dataset, run])),
  );
  const datasets = [...ofA!.keys()].filter((dataset) => ofB!.has(dataset));
  const definitions = await readDefinitions(db);
  const goals = goalsByDataset(definitions);
  const set = query.set === undefined ? undefined : await requireSet(db, query.set);
  const ofSet = datasets.find((name) => set?.datasets.some((part) => part.dataset === name));
  const dataset = query.dataset ?? ofSet ?? datasets.find((name) => goals.has(name)) ?? datasets[0];
  if (dataset === undefined) return { tasks, datasets, meeting: null };
  if (!datasets.includes(dataset)) throw notShared('dataset', dataset, datasets);

  const sideOf = (run: RunRow) =>
    query.scope === 'arm' ? armOf(db, run, period, definitions, query.metric) : alone(run);
  const whole: Both<Arm> = [await sideOf(ofA!.get(dataset)!), await sideOf(ofB!.get(dataset)!)];
  const { arms = whole, located } = set ? await withinSet(db, set, whole, query.scope === 'arm' ? period : null) : {};
  const runs = arms.flatMap((arm) => arm.runs);
  const readings = await readReadings(db, runs, definitions);
  const inB = new Set(readings.recordedBy(arms[1].runs));
  const shared = readings.recordedBy(arms[0].runs).filter((id) => inB.has(id));
  const metric = query.metric === undefined ? readings.primary(runs, shared) : metricNamed(query.metric, shared);
  const metrics = metric === null ? [] : [...new Set([metric, ...shared])];
  return { tasks, datasets, meeting: { dataset, arms, runs, readings, metrics, located } };
}
