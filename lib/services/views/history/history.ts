import type { Reader } from '@/db/executor';
import { readSystemNames } from '@/db/queries/dataset-runs';
import { readDefinitions } from '@/db/queries/definitions';
import { readDatasetsBySystem, readRunsOfSystems } from '@/db/queries/history';
import { readSystems } from '@/db/queries/systems';
import type { RunRow } from '@/db/rows';
import { byText } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { COST, parseMetricId } from '@/lib/domain/metric-id';
import { nearestHint } from '@/lib/domain/nearest';
import { resolvePeriod } from '@/lib/domain/periods';
import { systemNamed } from '@/lib/domain/systems';
import { checkpointReader, systemsAmong } from '@/lib/services/reading/arms/checkpoints';
import { type Readings, readReadings } from '@/lib/services/reading/arms/readings';
import { readSeries } from '@/lib/services/reading/arms/series';
import { plural } from '@/lib/view/format';
import { ESTIMATE_WORDS } from '@/lib/view/score-text';
import { type Curve, curvesOnDataset, type MetricOf, usualMetric } from './curves';
import type { HistoryQuery } from './query';
import { suiteHistory } from './suite';
import { type Tracing, trace } from './trace';
import type { History, HistorySeries } from './types';
import { mainChange } from './verdict';

const MOST_OVERLAID = 8;

/** The systems that a query names, its own first, each with the recorded names that it stands for. */
async function systemsOf(db: Reader, query: HistoryQuery): Promise<Map<string, string[]>> {
  const known = systemsAmong(await readSystemNames(db));
  const defined = await readSystems(db);
  const shownAs = (name: string) =>
    known.has(name) ? ([name, known.get(name)!] as const) : [...known].find(([, names]) => names.includes(name));
  const find = (name: string) => shownAs(name) ?? shownAs(systemNamed(defined, name));
  const unknown = (name: string) =>
    `There is no system ${JSON.stringify(name)}.${nearestHint(name, [...known.keys()])}`;
  const own = find(query.system);
  if (!own) throw new Problem('not_found', unknown(query.system));
  const systems = new Map([own]);
  // A name may itself hold commas, so parts are joined until they make one.
  let pending: string[] = [];
  for (const part of query.with?.split(',') ?? []) {
    const found = find([...pending, part].join(',').trim());
    if (found) systems.set(...found);
    pending = found ? [] : [...pending, part];
  }
  if (pending.length > 0) throw new Problem('invalid', `with: ${unknown(pending[0]!)}`, { field: 'with' });
  if (systems.size > MOST_OVERLAID)
    throw new Problem('invalid', `with: at most ${MOST_OVERLAID} systems can be laid over each other.`, {
      field: 'with',
    });
  return systems;
}

function chosenMetric(name: string, runs: RunRow[], readings: Readings): MetricOf {
  const among = (ids: string[]) => ids.find((id) => id === name) ?? ids.find((id) => parseMetricId(id).name === name);
  const recorded = readings.recordedBy(runs);
  if (runs.length > 0 && !among(recorded))
    throw new Problem('invalid', `metric: no run here records "${name}".${nearestHint(name, recorded)}`, {
      field: 'metric',
    });
  return (own) => among(readings.recordedBy(own)) ?? null;
}

export const decidedMetrics = ({ goals }: Definitions) => new Set([...goals.values()].map(({ decides }) => decides));

export function curvesOf(runs: RunRow[], systemOf: (run: RunRow) => string, readings: Readings, metricOf: MetricOf) {
  const checkpointOf = checkpointReader();
  return [...groupBy(runs, (run) => run.dataset).values()].flatMap((own) =>
    curvesOnDataset(groupBy(own, systemOf), readings, metricOf, checkpointOf),
  );
}

export async function traceAll(db: Reader, curves: Curve[], zone: string): Promise<HistorySeries[]> {
  const traced = await readSeries(db, curves, (curve, figures) => trace(curve, figures, zone));
  return traced.filter((series) => series !== null);
}

async function datasetHistories(
  db: Reader,
  runs: RunRow[],
  { metric, systemOf, definitions, readings, zone }: Tracing,
) {
  const metricOf =
    metric === undefined ? usualMetric(readings, decidedMetrics(definitions)) : chosenMetric(metric, runs, readings);
  const curves = curvesOf(runs, systemOf, readings, metricOf);
  const series = await traceAll(db, curves, zone);
  const unscored = runs.length - series.reduce((sum, { points }) => sum + points.length, 0);
  const isEstimated = curves.some((curve) => curve.metric === COST && curve.runs.some((run) => run.cost_estimated));
  const lack = `${plural(unscored, 'run has', 'runs have')} no ${metric ?? 'score'}, and so no point.`;
  const estimate = `Some of these costs are ${ESTIMATE_WORDS}.`;
  return { series, notes: [...(unscored > 0 ? [lack] : []), ...(isEstimated ? [estimate] : [])] };
}

/** Smallest for the surest loss; a series that has none comes after, the longest first. */
function concern(series: HistorySeries): number {
  if (series.trend === 'worse') return series.peak?.p ?? mainChange(series)!.p;
  return (series.trend === 'recovered' ? 1 : series.changes.length > 0 ? 2 : 3) + 1 / (series.points.length + 1);
}

/** A dataset's series stay together, in the place of the one of `system` that matters most. */
function inReadingOrder(series: HistorySeries[], system: string): HistorySeries[] {
  const rank = (own: HistorySeries) => Number(own.system !== system) * 10 + concern(own);
  const ranked = series.toSorted(
    (a, b) => rank(a) - rank(b) || byText(a.dataset, b.dataset) || byText(a.label, b.label),
  );
  return [...groupBy(ranked, ({ dataset }) => dataset).values()].flat();
}

/** A system's score on each dataset, run by run, with the places where it really changed. */
export async function history(db: Reader, query: HistoryQuery): Promise<History> {
  if (query.suite !== undefined && query.dataset !== undefined)
    throw new Problem('invalid', 'suite: give a dataset or a suite, not both.', { field: 'suite' });
  const period = resolvePeriod(query);
  const [systems, definitions] = await Promise.all([systemsOf(db, query), readDefinitions(db)]);
  const [system, names] = [...systems][0]!;
  const systemByName = new Map([...systems].flatMap(([own, recorded]) => recorded.map((name) => [name, own])));
  const datasets = query.dataset === undefined ? undefined : [query.dataset];
  const runs = await readRunsOfSystems(db, [...systemByName.keys()], period, datasets);
  if (runs.length === 0 && query.dataset !== undefined) {
    const known = (await readDatasetsBySystem(db, names, { start: null, end: null })).map(({ dataset }) => dataset);
    const message = `dataset: ${system} has no run on "${query.dataset}".${nearestHint(query.dataset, known)}`;
    if (!known.includes(query.dataset)) throw new Problem('invalid', message, { field: 'dataset' });
  }
  const readings = await readReadings(db, runs, definitions);
  const systemOf = (run: RunRow) => systemByName.get(run.system)!;
  const request = { metric: query.metric, systemOf, definitions, readings, zone: period.zone };
  const { series, notes } =
    query.suite === undefined
      ? await datasetHistories(db, runs, request)
      : await suiteHistory(db, runs, query.suite, request);
  const overlaid = [...systems.keys()].slice(1);
  const absent = overlaid.filter((other) => !series.some((own) => own.system === other));
  return {
    ...{ system, names: names.toSorted(byText), overlaid, period, metrics: readings.recordedBy(runs) },
    notes: [...notes, ...absent.map((other) => `${other} has no score here.`)],
    series: inReadingOrder(series, system),
  };
}
