import type { Reader } from '@/db/executor';
import { readDatasetsOfSystems, readSystemNames } from '@/db/queries/dataset-runs';
import { readDefinitions } from '@/db/queries/definitions';
import { type Benchmark, foldParts } from '@/lib/domain/benchmarks';
import { bestFirst, byText } from '@/lib/domain/decision/order';
import { parseSettings } from '@/lib/domain/decision/settings-param';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import { type Period, resolvePeriod } from '@/lib/domain/periods';
import { familiesIn, familyOf, type Systems } from '@/lib/domain/systems';
import type { Arm } from '@/lib/services/reading/arms/arms';
import { compareSettings, settingChoices, withSettings } from '@/lib/services/reading/arms/differing';
import { type PeriodArms, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { listDatasets } from '@/lib/services/reading/datasets';
import { systemsOfFamily } from '@/lib/services/reading/families';
import { partsOn } from '@/lib/services/reading/parts';
import { datasetColumns } from './columns';
import { benchmarkColumns, type ShownColumn } from './fold';
import { type Line, linesOf } from './lines';
import type { MatrixQuery } from './query';
import type { Matrix, MatrixRow } from './types';

const DATASETS_PER_PAGE = 12;
const ROWS_PER_PAGE = 100;

const holding =
  (text = '') =>
  (name: string) =>
    name.toLowerCase().includes(text.toLowerCase());

function systemFilter({ systems, family }: MatrixQuery, defined: Systems): (system: string) => boolean {
  const members = systemsOfFamily(defined, family);
  return (system) => holding(systems)(system) && (members?.includes(system) ?? true);
}

/** Systems without a family come last. */
const byFamily = (a: string | null, b: string | null) =>
  Number(a === null) - Number(b === null) || byText(a ?? '', b ?? '');

/** The datasets that match and that a matching system ran, those with the most arms first. Parts fold unless the filter picks among them. */
async function matchingBenchmarks(
  db: Reader,
  query: MatrixQuery,
  period: Period,
  isShown: (system: string) => boolean,
): Promise<Benchmark[]> {
  const systems = query.systems || query.family ? (await readSystemNames(db)).filter(isShown) : null;
  const ran = systems && (await readDatasetsOfSystems(db, systems, period));
  const names = (await listDatasets(db, query))
    .sort((a, b) => b.arms - a.arms)
    .map(({ name }) => name)
    .filter((name) => ran?.has(name) ?? true);
  return foldParts(names).flatMap((benchmark) => {
    const matching = benchmark.datasets.filter(holding(query.datasets));
    return matching.length === benchmark.datasets.length
      ? benchmark
      : matching.map((name) => ({ name, datasets: [name] }));
  });
}

function whyNoValue({ finished, runs }: Arm): MatrixRow['gaps'][number]['reason'] {
  if (runs.every(({ errored, recorded }) => errored && errored === recorded)) return 'errored';
  return finished ? 'no value' : 'unfinished';
}

function gapsOf({ entries }: Line, columns: ShownColumn[], cells: MatrixRow['cells']): MatrixRow['gaps'] {
  const gaps = [...entries.values()].flatMap(({ group, arm, valued }) => {
    const at = columns.findIndex(({ groups }) => groups.includes(group));
    const { dataset, task_id } = arm.runs[0];
    const reason = valued && columns[at]?.column.parts.length ? ('parts missing' as const) : whyNoValue(arm);
    return cells[at] ? [] : { column: columns[at]?.column.key ?? null, dataset, task_id, reason };
  });
  return [...groupBy(gaps, ({ column, dataset }) => column ?? dataset).values()].map(([first]) => first);
}

/** One page of benchmarks by one page of systems. No other dataset's runs are read. */
export function matrix(db: Reader, query: MatrixQuery = {}): Promise<Matrix> {
  return fromMatrix(db, query, {}, async ({ grid }) => grid);
}

/**
 * What `make` gives of the matrix and the arms that were read for it, such as a verdict over its columns. It is kept
 * as a part under `name` for as long as the datasets on show are as they were.
 */
export async function fromMatrix<Made>(
  db: Reader,
  query: MatrixQuery,
  { name }: { name?: unknown[] },
  make: (matrix: { grid: Matrix; read: PeriodArms }) => Promise<Made>,
): Promise<Made> {
  const period = resolvePeriod(query);
  const { dataset_offset = 0 } = query;
  const definitions = await readDefinitions(db);
  const matching = await matchingBenchmarks(db, query, period, systemFilter(query, definitions.systems));
  const benchmarks = matching.slice(dataset_offset, dataset_offset + DATASETS_PER_PAGE);
  const shown = { period, benchmarks, total: matching.length, rowsPerPage: ROWS_PER_PAGE };
  const datasets = benchmarks.flatMap((own) => own.datasets);
  const part = await partsOn(db, datasets, definitions);
  return part(['matrix', name, query, shown], datasets, async () => make(await fill(db, query, definitions, shown)));
}

/** Every page of datasets, each with all its systems. The datasets are listed once, however many pages they make. */
export async function* everyPage(db: Reader, query: MatrixQuery): AsyncGenerator<Matrix> {
  const period = resolvePeriod(query);
  const definitions = await readDefinitions(db);
  const matching = await matchingBenchmarks(db, query, period, systemFilter(query, definitions.systems));
  for (let dataset_offset = 0; dataset_offset < Math.max(1, matching.length); dataset_offset += DATASETS_PER_PAGE) {
    const benchmarks = matching.slice(dataset_offset, dataset_offset + DATASETS_PER_PAGE);
    const shown = { period, benchmarks, total: matching.length, rowsPerPage: Infinity };
    yield (await fill(db, { ...query, dataset_offset, row_offset: 0 }, definitions, shown)).grid;
  }
}

async function fill(
  db: Reader,
  query: MatrixQuery,
  definitions: Definitions,
  {
    period,
    benchmarks,
    total,
    rowsPerPage,
  }: { period: Period; benchmarks: Benchmark[]; total: number; rowsPerPage: number },
) {
  const { dataset_offset = 0, row_offset = 0 } = query;
  const isShown = systemFilter(query, definitions.systems);
  const familyIn = ({ first }: Line) => familyOf(definitions.systems, first.arm.runs[0].system);
  const datasets = benchmarks.flatMap((own) => own.datasets);
  const read = await readPeriodArms(db, datasets, period, definitions);
  const periodArms = withSettings(read, parseSettings(query.settings)!);
  const parts = await Promise.all(datasets.map((dataset) => datasetColumns(db, periodArms, dataset, query)));
  const entries = parts.flatMap((part) => part.entries).filter(({ arm }) => isShown(arm.runs[0].system));
  const groups = groupBy(entries, ({ group }) => group);
  const filled = parts.flatMap((part) => part.columns).filter(({ column }) => groups.has(column.ranking));
  const unsorted = [...groupBy(entries, ({ arm }) => arm.runs[0].system)].flatMap(([, own]) => linesOf(own));
  const columns = benchmarks.flatMap((own) =>
    benchmarkColumns(
      own,
      filled.filter(({ column }) => own.datasets.includes(column.dataset)),
      unsorted,
      own.name === query.expand,
    ),
  );

  const sorting = columns.find(({ column }) => column.key === query.sort);
  const lines = unsorted
    .map((line) => ({ line, on: sorting?.cellOf(line) }))
    .sort(
      (a, b) =>
        (query.group ? byFamily(familyIn(a.line), familyIn(b.line)) : 0) ||
        Number(!a.on) - Number(!b.on) ||
        Number(a.on?.partial ?? true) - Number(b.on?.partial ?? true) ||
        bestFirst(a.on?.value ?? null, b.on?.value ?? null, sorting?.column.metric.better ?? null) ||
        b.line.entries.size - a.line.entries.size ||
        byText(a.line.label, b.line.label),
    );
  const valuedIn = ({ entries }: Line, group: string) =>
    entries.get(group)?.valued ? entries.get(group)!.arm : undefined;
  const settings = compareSettings(lines.map(({ line }) => [...groups.keys()].map((group) => valuedIn(line, group))));
  const rows = lines.slice(row_offset, row_offset + rowsPerPage).map(({ line }, at): MatrixRow => {
    const cells = columns.map(({ cellOf }) => cellOf(line));
    const named = { label: line.label, system: line.first.arm.runs[0].system, family: familyIn(line) };
    return { ...named, settings: settings.values[row_offset + at]!, cells, gaps: gapsOf(line, columns, cells) };
  });
  const grid: Matrix = {
    period,
    columns: columns.map(({ column }) => column),
    rows,
    families: familiesIn(definitions.systems),
    differing: settings.differing,
    setting_choices: settingChoices([...groups.values()].map((own) => own.map(({ arm }) => arm))),
    dataset_paging: { total, offset: dataset_offset, limit: DATASETS_PER_PAGE },
    row_paging: { total: lines.length, offset: row_offset, limit: rowsPerPage },
  };
  return { grid, read };
}
