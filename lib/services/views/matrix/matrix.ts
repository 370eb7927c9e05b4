import type { Reader } from '@/db/executor';
import { readDatasetsOfSystems, readSystemNames } from '@/db/queries/dataset-runs';
import { readDefinitions } from '@/db/queries/definitions';
import { bestFirst, byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { type Period, resolvePeriod } from '@/lib/domain/periods';
import type { Arm } from '@/lib/services/reading/arms/arms';
import { readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { listDatasets } from '@/lib/services/reading/datasets';
import { datasetColumns, type FilledColumn } from './columns';
import { type Line, linesOf } from './lines';
import type { MatrixQuery } from './query';
import type { Matrix, MatrixRow } from './types';

const DATASETS_PER_PAGE = 12;
const ROWS_PER_PAGE = 100;

const holding =
  (text = '') =>
  (name: string) =>
    name.toLowerCase().includes(text.toLowerCase());

/** The datasets that match and that a matching system ran, those with the most arms first. */
async function matchingDatasets(db: Reader, query: MatrixQuery, period: Period): Promise<string[]> {
  const systems = query.systems ? (await readSystemNames(db)).filter(holding(query.systems)) : null;
  const ran = systems && (await readDatasetsOfSystems(db, systems, period));
  return (await listDatasets(db, query))
    .sort((a, b) => b.arms - a.arms)
    .map(({ name }) => name)
    .filter((name) => holding(query.datasets)(name) && (ran?.has(name) ?? true));
}

function whyNoValue({ finished, runs }: Arm): MatrixRow['gaps'][number]['reason'] {
  if (runs.every(({ errored, recorded }) => errored && errored === recorded)) return 'errored';
  return finished ? 'no value' : 'unfinished';
}

function rowOf({ label, first, entries }: Line, columns: FilledColumn[]): MatrixRow {
  const cells = columns.map(({ column, cells }) => {
    const entry = entries.get(column.ranking);
    const cell = entry && cells.get(entry.arm);
    return cell ? { ...cell, departs: entry.departs } : null;
  });
  const gaps = [...entries.values()].flatMap(({ group, arm }) => {
    const at = columns.findIndex(({ column }) => column.ranking === group);
    const { dataset, task_id } = arm.runs[0];
    return cells[at] ? [] : { column: columns[at]?.column.key ?? null, dataset, task_id, reason: whyNoValue(arm) };
  });
  return { label, system: first.arm.runs[0].system, cells, gaps };
}

/** One page of datasets by one page of systems. No other dataset's runs are read. */
export async function matrix(db: Reader, query: MatrixQuery = {}): Promise<Matrix> {
  const period = resolvePeriod(query);
  const { dataset_offset = 0, row_offset = 0 } = query;
  const names = await matchingDatasets(db, query, period);
  const datasets = names.slice(dataset_offset, dataset_offset + DATASETS_PER_PAGE);
  const periodArms = await readPeriodArms(db, datasets, period, await readDefinitions(db));
  const parts = await Promise.all(datasets.map((dataset) => datasetColumns(db, periodArms, dataset, query)));
  const entries = parts.flatMap((part) => part.entries).filter(({ arm }) => holding(query.systems)(arm.runs[0].system));
  const groups = new Set(entries.map(({ group }) => group));
  const columns = parts.flatMap((part) => part.columns).filter(({ column }) => groups.has(column.ranking));

  const sorting = columns.find(({ column }) => column.key === query.sort);
  const cellIn = ({ entries }: Line) => {
    const entry = sorting && entries.get(sorting.column.ranking);
    return entry && sorting.cells.get(entry.arm);
  };
  const lines = [...groupBy(entries, ({ arm }) => arm.runs[0].system)]
    .flatMap(([, own]) => linesOf(own))
    .map((line) => ({ line, on: cellIn(line) }))
    .sort(
      (a, b) =>
        Number(!a.on) - Number(!b.on) ||
        Number(a.on?.partial ?? true) - Number(b.on?.partial ?? true) ||
        bestFirst(a.on?.value ?? null, b.on?.value ?? null, sorting?.column.metric.better ?? null) ||
        b.line.entries.size - a.line.entries.size ||
        byText(a.line.label, b.line.label),
    );
  return {
    period,
    columns: columns.map(({ column }) => column),
    rows: lines.slice(row_offset, row_offset + ROWS_PER_PAGE).map(({ line }) => rowOf(line, columns)),
    dataset_paging: { total: names.length, offset: dataset_offset, limit: DATASETS_PER_PAGE },
    row_paging: { total: lines.length, offset: row_offset, limit: ROWS_PER_PAGE },
  };
}
