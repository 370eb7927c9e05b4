/** Which arms of different datasets make one row. No choice here looks at a value, so none can favour a system's best. */
import { byText } from '@/lib/domain/decision/order';
import { flatMap } from '@/lib/domain/flat-map';
import { groupBy } from '@/lib/domain/group-by';
import type { Arm } from '../arms/arms';
import { differingPaths } from '../arms/differences';
import { describeDifferences } from '../arms/labels';
import { isShots, namesWeights, settingsOfArm } from '../arms/settings';
import type { SuitePart, SuiteRow } from './types';

interface Entry {
  part: SuitePart;
  arm: Arm;
}

const valuesAt = (paths: readonly string[], arm: Arm) => paths.map((path) => settingsOfArm(arm).get(path)).join('\n');
const tasksOf = (arms: readonly Arm[]) => new Set(arms.flatMap(({ runs }) => runs.map((run) => run.task_key)));
const sharesTask = (tasks: Set<number>, { runs }: Arm) => runs.some((run) => tasks.has(run.task_key));

/**
 * The settings that make one system several rows: those that name other weights, and those that tell its arms apart and
 * that it carries from dataset to dataset. Any other difference, and always the number of shots, is a way
 * to run one dataset.
 */
function ownSettings(byPart: readonly Arm[][]): string[] {
  const telling = new Set(byPart.flatMap((arms) => (arms.length > 1 ? differingPaths(arms.map(settingsOfArm)) : [])));
  const valuesOf = (arms: readonly Arm[], path: string) =>
    new Set(arms.flatMap((arm) => settingsOfArm(arm).get(path) ?? []));
  const isCarried = (path: string) => {
    const [first, ...others] = byPart.map((arms) => valuesOf(arms, path));
    return [...first!].some((value) => others.every((values) => values.has(value)));
  };
  const all = flatMap(byPart, (arms) => arms);
  const paths = new Set([...new Set(all.map(settingsOfArm))].flatMap((settings) => [...settings.keys()]));
  return [...paths].filter((path) =>
    namesWeights(path)
      ? telling.has(path) || valuesOf(all, path).size > 1
      : telling.has(path) && !isShots(path) && isCarried(path),
  );
}

/** Chooses among a row's arms on one dataset: the way that most systems share, then the one in a task that it uses already. */
function wayChooser() {
  const counted = new Map<string, Map<string, number>>();
  function systemsByWay({ dataset, measures }: SuitePart, paths: string[]): Map<string, number> {
    const key = [dataset, ...paths].join('\n');
    if (!counted.has(key)) {
      const ways = [...groupBy([...measures.keys()], (arm) => valuesAt(paths, arm))];
      counted.set(key, new Map(ways.map(([way, arms]) => [way, new Set(arms.map(({ runs }) => runs[0].system)).size])));
    }
    return counted.get(key)!;
  }
  return (part: SuitePart, arms: Arm[], taken: SuiteRow['arms']): Arm => {
    if (arms.length === 1) return arms[0]!;
    const paths = differingPaths(arms.map(settingsOfArm));
    const [systems, tasks] = [systemsByWay(part, paths), tasksOf([...taken.values()])];
    const ways = arms.map((arm) => ({ arm, way: valuesAt(paths, arm), isUsed: Number(sharesTask(tasks, arm)) }));
    ways.sort((a, b) => systems.get(b.way)! - systems.get(a.way)! || b.isUsed - a.isUsed || byText(a.way, b.way));
    return ways[0]!.arm;
  };
}

function rowsOfSystem(system: string, entries: Entry[], choose: ReturnType<typeof wayChooser>): SuiteRow[] {
  const onlyArms: SuiteRow['arms'] = new Map();
  for (const { part, arm } of entries) onlyArms.set(part, arm);
  if (onlyArms.size === entries.length && ownSettings([[...onlyArms.values()]]).length === 0)
    return [{ label: system, system, arms: onlyArms }];
  const byPart = [...groupBy(entries, ({ part }) => part)]
    .map(([part, own]) => ({ part, arms: own.map(({ arm }) => arm) }))
    .sort((a, b) => b.arms.length - a.arms.length);
  const paths = ownSettings(byPart.map(({ arms }) => arms));
  const variants = byPart.map(({ part, arms }) => ({
    part,
    arms,
    byOwn: groupBy(arms, (arm) => valuesAt(paths, arm)),
  }));
  const placed = new Set<Arm>();
  const rows: { first: Arm; arms: SuiteRow['arms'] }[] = [];
  for (const [own, seeds] of variants.flatMap(({ byOwn }) => [...byOwn].sort(([a], [b]) => byText(a, b)))) {
    if (seeds.some((arm) => placed.has(arm))) continue;
    const tasks = tasksOf(seeds);
    const taken: SuiteRow['arms'] = new Map();
    for (const { part, arms, byOwn } of variants) {
      // A task may leave a setting out where it has no effect, as a temperature has none on multiple choice.
      const fitting = byOwn.get(own) ?? arms.filter((arm) => sharesTask(tasks, arm));
      for (const arm of fitting) placed.add(arm);
      if (fitting.length > 0) taken.set(part, choose(part, fitting, taken));
    }
    rows.push({ first: seeds[0], arms: taken });
  }
  if (rows.length === 1) return [{ label: system, system, arms: rows[0]!.arms }];
  const named = rows.map(({ first }) => new Map([...settingsOfArm(first)].filter(([path]) => paths.includes(path))));
  const differences = describeDifferences(named);
  return rows.map(({ arms }, at) => ({ label: `${system} (${differences[at]})`, system, arms }));
}

const entriesOf = (parts: readonly SuitePart[]): Entry[] =>
  flatMap(parts, (part) => [...part.measures.keys()].map((arm) => ({ part, arm })));

/** A row for each system under its own settings. */
export function rowsBySystem(parts: readonly SuitePart[]): SuiteRow[] {
  const choose = wayChooser();
  const bySystem = groupBy(entriesOf(parts), ({ arm }) => arm.runs[0].system);
  return [...bySystem].flatMap(([system, entries]) => rowsOfSystem(system, entries, choose));
}

/** A row for each task, labelled by its id. Each arm must be one run. */
export function rowsByTask(parts: readonly SuitePart[]): SuiteRow[] {
  return [...groupBy(entriesOf(parts), ({ arm }) => arm.runs[0].task_id)].map(([label, entries]) => ({
    label,
    system: entries[0].arm.runs[0].system,
    arms: new Map(entries.map(({ part, arm }) => [part, arm])),
  }));
}
