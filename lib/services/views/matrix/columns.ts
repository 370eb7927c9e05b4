import type { Reader } from '@/db/executor';
import { hasCoverage } from '@/lib/domain/decision/eligibility';
import { bestFirst, isDirected } from '@/lib/domain/decision/order';
import { DEFAULT_MIN_COVERAGE } from '@/lib/domain/decision/strategies';
import type { Direction } from '@/lib/domain/records';
import { marksOf } from '@/lib/domain/run-marks';
import type { Arm } from '@/lib/services/reading/arms/arms';
import type { ArmGroup } from '@/lib/services/reading/arms/groups';
import { type Cell, type Measure, measureFinished } from '@/lib/services/reading/arms/measure';
import { groupsOfDataset, type PeriodArms } from '@/lib/services/reading/arms/period-arms';
import { choiceOf, type Readings } from '@/lib/services/reading/arms/readings';
import { subsetRows } from '@/lib/services/reading/arms/subsets';
import type { Entry } from './lines';
import type { MatrixQuery } from './query';
import type { MatrixCell, MatrixColumn } from './types';

export interface FilledColumn {
  column: MatrixColumn;
  cells: Map<Arm, Omit<MatrixCell, 'departs'>>;
  measures: Map<Arm, Measure>;
}

/** A test of whether no cell of these is better than a value. */
export function isBestAmong(cells: readonly Cell[], better: Direction | null): (value: number) => boolean {
  const [top] = cells.toSorted((a, b) => bestFirst(a.value, b.value, better));
  return (value) => isDirected(better) && bestFirst(value, top!.value, better) === 0;
}

function filled(
  column: MatrixColumn,
  { arms, measures }: { arms: Arm[]; measures: Measure[] },
  figures: readonly (Cell | null)[],
): FilledColumn {
  const { better } = column.metric;
  const measured = arms.flatMap((arm, at) => (figures[at] ? { arm, runs: measures[at]!.runs, ...figures[at] } : []));
  const largestN = measured.reduce((most, { n }) => Math.max(most, n ?? 0), 0);
  const isFull = (n: number | null) => n === null || hasCoverage(n, largestN, DEFAULT_MIN_COVERAGE);
  const isBest = isBestAmong(
    measured.filter(({ n }) => isFull(n)),
    better,
  );
  const cells = measured.map(({ arm, runs, value, n, ci }) => {
    const best = isFull(n) && isBest(value);
    const source = { label: arm.label, task_id: (runs[0] ?? arm.runs[0]).task_id, pooled: runs.length > 1 };
    return [arm, { value, n, ci, ...source, marks: marksOf(arm.runs), best, partial: !isFull(n) }] as const;
  });
  return { column, cells: new Map(cells), measures: new Map(arms.map((arm, at) => [arm, measures[at]!])) };
}

async function columnsOf(db: Reader, group: ArmGroup, readings: Readings, alone: boolean, expanded: boolean) {
  const measured = await measureFinished(db, group);
  const title = alone ? group.dataset : group.title;
  const column: MatrixColumn = {
    ...{ key: title, dataset: group.dataset, title, ranking: group.title },
    separate_because: alone ? null : group.separateBecause,
    ...{ subset: null, depth: 0, parts: [], has_subsets: measured.measures.some(({ hasSubsets }) => hasSubsets) },
    metric: choiceOf(readings.read(group.metric, group.runs)),
  };
  const own = measured.measures.map(({ value, n, ci }) => (value === null ? null : { value, n, ci }));
  const subsets = (expanded ? await subsetRows(db, measured.arms, group.metric) : []).map(({ name, depth, cells }) =>
    filled(
      { ...column, key: `${title} / ${name}`, subset: name, depth: depth + 1, has_subsets: false },
      measured,
      cells,
    ),
  );
  return [filled(column, measured, own), ...subsets];
}

/** A dataset's columns, and every arm that ran on it, whether or not it has a value. */
export async function datasetColumns(db: Reader, periodArms: PeriodArms, dataset: string, query: MatrixQuery) {
  const arms = periodArms.arms.get(dataset) ?? [];
  const withScorings = query.scorings || arms.every(({ runs }) => runs[0].scoring);
  const isShown = ({ scoring }: { scoring: string }) => withScorings || !scoring;
  // Grouped as on the dataset's own page, so that a cell can lead to its ranking there.
  const groups = (await groupsOfDataset(db, periodArms, dataset)).filter(isShown);
  const columns = await Promise.all(
    groups.map((group) => columnsOf(db, group, periodArms.readings, groups.length === 1, dataset === query.expand)),
  );
  const grouped = new Set(groups.flatMap((group) => group.arms.map(({ runs }) => runs[0].arm_key)));
  // An arm with no score at all is in no group, and is listed with the main one.
  const scoreless = arms.filter(({ runs }) => isShown(runs[0]) && !grouped.has(runs[0].arm_key));
  const entries: Entry[] = [
    ...groups.flatMap(({ title, arms }, at) =>
      arms.map((arm) => ({ group: title, arm, valued: columns[at]!.some(({ cells }) => cells.has(arm)) })),
    ),
    ...scoreless.map((arm) => ({ group: groups[0]?.title ?? dataset, arm, valued: false })),
  ];
  return { columns: columns.flat(), entries };
}
