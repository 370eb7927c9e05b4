import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { hasCoverage } from '@/lib/domain/decision/eligibility';
import { bestFirst, byText, isDirected } from '@/lib/domain/decision/order';
import { DEFAULT_MIN_COVERAGE } from '@/lib/domain/decision/strategies';
import { groupBy } from '@/lib/domain/group-by';
import { resolvePeriod } from '@/lib/domain/periods';
import { marksOf } from '@/lib/domain/run-marks';
import type { Arm } from '@/lib/services/reading/arms/arms';
import type { ArmGroup } from '@/lib/services/reading/arms/groups';
import type { Cell } from '@/lib/services/reading/arms/measure';
import { measureFinished } from '@/lib/services/reading/arms/measure';
import { groupsOfDataset, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { choiceOf, type Readings } from '@/lib/services/reading/arms/readings';
import { subsetRows } from '@/lib/services/reading/arms/subsets';
import { listDatasets } from '@/lib/services/reading/datasets';
import type { MatrixQuery } from './query';
import type { Matrix, MatrixCell, MatrixColumn } from './types';

const DATASETS_PER_PAGE = 12;
const ROWS_PER_PAGE = 100;

/** A column with its cells by the label of their row. */
interface FilledColumn {
  column: MatrixColumn;
  cells: Map<string, { system: string; cell: MatrixCell }>;
}

function filled(column: MatrixColumn, arms: readonly Arm[], figures: readonly (Cell | null)[]): FilledColumn {
  const { better } = column.metric;
  const measured = arms.flatMap((arm, at) => (figures[at] ? { arm, ...figures[at] } : []));
  const largestN = measured.reduce((most, { n }) => Math.max(most, n ?? 0), 0);
  const isFull = (n: number | null) => n === null || hasCoverage(n, largestN, DEFAULT_MIN_COVERAGE);
  const [top] = measured.filter(({ n }) => isFull(n)).sort((a, b) => bestFirst(a.value, b.value, better));
  const cells = measured.map(({ arm, value, n, ci }) => {
    const { system, task_id } = arm.runs[0];
    const best = isDirected(better) && isFull(n) && bestFirst(value, top!.value, better) === 0;
    return [
      arm.label,
      {
        system,
        cell: { value, n, ci, label: arm.label, task_id, marks: marksOf(arm.runs), best, partial: !isFull(n) },
      },
    ] as const;
  });
  return { column, cells: new Map(cells) };
}

async function columnsOf(db: Reader, group: ArmGroup, readings: Readings, expanded: boolean): Promise<FilledColumn[]> {
  const { arms, measures } = await measureFinished(db, group);
  const column: MatrixColumn = {
    ...{ key: group.title, dataset: group.dataset, title: group.title, separate_because: group.separateBecause },
    ...{ subset: null, depth: 0, has_subsets: measures.some(({ hasSubsets }) => hasSubsets) },
    metric: choiceOf(readings.read(group.metric, group.runs)),
  };
  const own = filled(
    column,
    arms,
    measures.map(({ value, n, ci }) => (value === null ? null : { value, n, ci })),
  );
  const subsets = (expanded ? await subsetRows(db, arms, group.metric) : []).map(({ name, depth, cells }) =>
    filled(
      { ...column, key: `${group.title} / ${name}`, subset: name, depth: depth + 1, has_subsets: false },
      arms,
      cells,
    ),
  );
  return own.cells.size > 0 ? [own, ...subsets] : subsets;
}

const holding =
  (text = '') =>
  (name: string) =>
    name.toLowerCase().includes(text.toLowerCase());

/** One page of datasets, those with the most arms first, by one page of systems. No other dataset's runs are read. */
export async function matrix(db: Reader, query: MatrixQuery = {}): Promise<Matrix> {
  const period = resolvePeriod(query);
  const { dataset_offset = 0, row_offset = 0 } = query;
  const names = (await listDatasets(db, query))
    .sort((a, b) => b.arms - a.arms)
    .map(({ name }) => name)
    .filter(holding(query.datasets));
  const datasets = names.slice(dataset_offset, dataset_offset + DATASETS_PER_PAGE);
  const periodArms = await readPeriodArms(db, datasets, period, await readDefinitions(db));
  for (const [dataset, arms] of query.scorings ? [] : periodArms.arms) {
    const measurements = arms.filter(({ runs }) => !runs[0].scoring);
    if (measurements.length > 0) periodArms.arms.set(dataset, measurements);
  }
  const groups = (await Promise.all(datasets.map((dataset) => groupsOfDataset(db, periodArms, dataset)))).flat();
  const columns = (
    await Promise.all(groups.map((group) => columnsOf(db, group, periodArms.readings, group.dataset === query.expand)))
  ).flat();

  const sorting = columns.find(({ column }) => column.key === query.sort);
  const entries = columns
    .flatMap(({ cells }) => [...cells.values()])
    .filter(({ system }) => holding(query.systems)(system));
  const rows = [...groupBy(entries, ({ cell }) => cell.label)]
    .map(([label, own]) => ({ label, system: own[0].system, filled: own.length, on: sorting?.cells.get(label)?.cell }))
    .sort(
      (a, b) =>
        Number(a.on?.partial ?? true) - Number(b.on?.partial ?? true) ||
        bestFirst(a.on?.value ?? null, b.on?.value ?? null, sorting?.column.metric.better ?? null) ||
        b.filled - a.filled ||
        byText(a.label.toLowerCase(), b.label.toLowerCase()) ||
        byText(a.label, b.label),
    );
  return {
    period,
    columns: columns.map(({ column }) => column),
    rows: rows.slice(row_offset, row_offset + ROWS_PER_PAGE).map(({ label, system }) => ({
      label,
      system,
      cells: columns.map(({ cells }) => cells.get(label)?.cell ?? null),
    })),
    dataset_paging: { total: names.length, offset: dataset_offset, limit: DATASETS_PER_PAGE },
    row_paging: { total: rows.length, offset: row_offset, limit: ROWS_PER_PAGE },
  };
}
