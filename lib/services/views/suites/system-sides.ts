/** Finds the two rows that a comparison of systems is about. */
import type { Reader } from '@/db/executor';
import { readDatasetsOfSystems, readSystemNames } from '@/db/queries/dataset-runs';
import { readDefinitions } from '@/db/queries/definitions';
import { readRuns } from '@/db/queries/runs';
import { expandPatterns } from '@/lib/domain/benchmarks';
import { byText } from '@/lib/domain/decision/order';
import { parseSettings } from '@/lib/domain/decision/settings-param';
import { Problem } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import type { Period } from '@/lib/domain/periods';
import { compareSettings, withSettings } from '@/lib/services/reading/arms/differing';
import { keepingArms, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { listDatasets } from '@/lib/services/reading/datasets';
import { columnsOf } from '@/lib/services/reading/suites/parts';
import { measureSuite, measureSuiteOfTasks } from '@/lib/services/reading/suites/suite';
import type { SuiteRow } from '@/lib/services/reading/suites/types';
import { findTask } from '@/lib/services/reading/task/find';
import { checkWeights, datasetsNamed } from './chosen';
import { parseWeights, type SystemsQuery } from './query';

/** A side is named by a task's id, by a system's name or by a row's label. */
async function sideNamed(db: Reader, name: string) {
  const task = (await findTask(db, name)) ?? null;
  if (task) return { name, task, system: task.system };
  const systems = await readSystemNames(db);
  const system = systems.includes(name) ? name : systems.findLast((own) => name.startsWith(`${own} (`));
  if (system !== undefined) return { name, task, system };
  throw new Problem('not_found', `There is no system or task ${JSON.stringify(name)}.${nearestHint(name, systems)}`);
}
type Side = Awaited<ReturnType<typeof sideNamed>>;

/** Whether either of these names a system, and so not a task. */
export async function namesSystem(db: Reader, names: string[]): Promise<boolean> {
  const strays = [];
  for (const name of names) if (!(await findTask(db, name))) strays.push(name);
  const systems = strays.length > 0 ? await readSystemNames(db) : [];
  return strays.some((name) => systems.some((system) => name === system || name.startsWith(`${system} (`)));
}

function rowsNamed({ name, task, system }: Side, rows: readonly SuiteRow[]): SuiteRow[] {
  const own = rows.filter((row) => row.system === system);
  if (task)
    return own.filter(({ arms }) =>
      [...arms.values()].some(({ runs }) => runs.some((run) => run.task_key === task.key)),
    );
  return name === system ? own : own.filter(({ label }) => label === name);
}

const sharedParts = (a: SuiteRow, b: SuiteRow) => [...a.arms.keys()].filter((part) => b.arms.has(part));

export const settingsOfPair = (a: SuiteRow, b: SuiteRow) =>
  compareSettings([a, b].map(({ arms }) => sharedParts(a, b).map((part) => arms.get(part))));

const latestOf = ({ arms }: SuiteRow) => Math.max(...[...arms.values()].map(({ runs }) => runs[0].started_at));
const MOST_TRIED = 8;

/** Of systems with several rows: the two that share most datasets, then most settings, then the latest. Never the best. */
function closestPair(ofA: SuiteRow[], ofB: SuiteRow[]): [SuiteRow, SuiteRow] | undefined {
  const latest = (rows: SuiteRow[]) =>
    rows
      .toSorted((x, y) => latestOf(y) - latestOf(x) || y.label.localeCompare(x.label, 'en', { numeric: true }))
      .slice(0, MOST_TRIED);
  const pairs = latest(ofA).flatMap((a) =>
    latest(ofB).map((b) => ({
      a,
      b,
      isSame: Number(a === b),
      shared: sharedParts(a, b).length,
      differing: settingsOfPair(a, b).differing.length,
    })),
  );
  const [closest] = pairs.sort((x, y) => x.isSame - y.isSame || y.shared - x.shared || x.differing - y.differing);
  return closest && [closest.a, closest.b];
}

export async function readSystemSides(db: Reader, query: SystemsQuery, period: Period) {
  const sides = [await sideNamed(db, query.a), await sideNamed(db, query.b)] as const;
  const areTasks = sides.every(({ task }) => task);
  const runs = areTasks
    ? await readRuns(
        db,
        sides.map(({ task }) => task!.key),
      )
    : [];
  const [ofA, ofB] = await Promise.all(
    sides.map(async ({ task, system }) =>
      areTasks
        ? new Set(runs.filter((run) => run.task_key === task!.key).map((run) => run.dataset))
        : readDatasetsOfSystems(db, [system], period),
    ),
  );
  const known = query.datasets
    ? (await listDatasets(db)).map(({ name }) => name)
    : [...new Set([...ofA!, ...ofB!])].sort(byText);
  const names = query.datasets ? datasetsNamed(query.datasets, known) : known;
  const weights = parseWeights(query.weights)!;
  checkWeights(weights, names, known);
  const asked = expandPatterns(names, known);
  const datasets = asked.filter((dataset) => ofA!.has(dataset) && ofB!.has(dataset));
  const choice = { datasets: names, weights, metric: query.metric, unfolded: query.unfold };
  const definitions = await readDefinitions(db);
  const systems = sides.map(({ system }) => system);
  const ofSystems = async () =>
    keepingArms(
      withSettings(await readPeriodArms(db, datasets, period, definitions), parseSettings(query.settings)!),
      (arm) => systems.includes(arm.runs[0].system),
    );
  const { rows } = areTasks
    ? await measureSuiteOfTasks(
        db,
        runs.filter((run) => datasets.includes(run.dataset)),
        definitions,
        choice,
      )
    : await measureSuite(db, await ofSystems(), choice);
  const pair = closestPair(rowsNamed(sides[0], rows), rowsNamed(sides[1], rows));
  const parts = pair ? sharedParts(...pair).sort((x, y) => byText(x.dataset, y.dataset)) : [];
  return {
    ...{ sides, areTasks, rows, pair },
    columns: columnsOf(parts, choice),
    leftOut: asked.filter((dataset) => !parts.some((part) => part.dataset === dataset)),
  };
}

export const listSystemNames = async (db: Reader) => (await readSystemNames(db)).sort(byText);
