/** Sorts a system's runs on one dataset into curves: runs that follow one another and can be compared. */
import type { RunRow } from '@/db/rows';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { parseMetricId } from '@/lib/domain/metric-id';
import { type Checkpoint, checkpointReader } from '@/lib/services/reading/arms/checkpoints';
import { type Lineage, lineageOf, separation } from '@/lib/services/reading/arms/comparability';
import { differingPaths } from '@/lib/services/reading/arms/differences';
import { describeDifferences } from '@/lib/services/reading/arms/labels';
import type { Readings } from '@/lib/services/reading/arms/readings';
import type { HistorySeries } from './types';

export interface Stop extends Checkpoint {
  run: RunRow;
  /** Its step or its start, as the curve's axis has it. */
  position: number;
}

export interface Curve extends Pick<HistorySeries, 'system' | 'dataset' | 'metric' | 'better' | 'label' | 'axis'> {
  /** In order, and by run. */
  stops: Map<RunRow, Stop>;
  runs: RunRow[];
}

interface Strand {
  lineage: Lineage;
  axis: Curve['axis'];
  stops: Stop[];
  /** The settings by which it was parted from others. */
  own: Map<string, string>;
}

/** One return to an earlier value is a change that was undone. */
const RETURNS_OF_ALTERNATIVES = 2;

/** Whether the values of a setting were run side by side, and not one after another. */
function areAlternatives(stops: readonly Stop[], path: string): boolean {
  const seen = new Set([stops[0]!.settings.get(path)]);
  let returns = 0;
  for (let at = 1; at < stops.length; at++) {
    const value = stops[at]!.settings.get(path);
    if (value === stops[at - 1]!.settings.get(path)) continue;
    if (stops[at]!.position === stops[at - 1]!.position) return true;
    returns += Number(seen.has(value));
    seen.add(value);
  }
  return returns >= RETURNS_OF_ALTERNATIVES;
}

/** The setting with the fewest values goes first, so that a commit or a file's hash does not part what shots do. */
function partAlternatives(strand: Strand): Strand[] {
  const distinct = [...new Set(strand.stops.map(({ settings }) => settings))];
  const [parting] = differingPaths(distinct)
    .filter((path) => areAlternatives(strand.stops, path))
    .map((path) => ({ path, parts: groupBy(strand.stops, ({ settings }) => settings.get(path)) }))
    .sort((a, b) => a.parts.size - b.parts.size);
  if (!parting) return [strand];
  return [...parting.parts].flatMap(([value, stops]) => {
    const own = value === undefined ? strand.own : new Map([...strand.own, [parting.path, value]]);
    return partAlternatives({ ...strand, stops, own });
  });
}

const inOrder = (a: Stop, b: Stop) =>
  a.position - b.position || a.run.started_at - b.run.started_at || byText(a.run.task_id, b.run.task_id);

/** Runs of one step, such as a checkpoint that is tested every night, are a series in time. */
function strandsOf(lineage: Lineage, checkpoints: Omit<Stop, 'position'>[]): Strand[] {
  const isTraining = new Set(checkpoints.flatMap(({ step }) => step ?? [])).size > 1;
  const byAxis = groupBy(checkpoints, ({ step }): Curve['axis'] => (isTraining && step !== null ? 'step' : 'date'));
  return [...byAxis].flatMap(([axis, own]) => {
    const stops = own.map((stop) => ({ position: axis === 'step' ? stop.step! : stop.run.started_at, ...stop }));
    return partAlternatives({ lineage, axis, stops: stops.sort(inOrder), own: new Map() });
  });
}

const isPerplexity = (id: string) => /(^|_)(ppl|perplexity)$/.test(parseMetricId(id).name);

export type MetricOf = (runs: RunRow[]) => string | null;

/** A perplexity starts in the millions, which flattens the rest of its curve, so a score goes before it. */
export function usualMetric(readings: Readings, decided: ReadonlySet<string>): MetricOf {
  return (runs) => {
    const primary = readings.primary(runs);
    if (primary === null || decided.has(primary) || !isPerplexity(primary)) return primary;
    const scores = readings.readAll(readings.recordedBy(runs), runs).filter(({ better }) => better === 'higher');
    return scores[0]?.id ?? primary;
  };
}

/** Runs that lack the metric of the others get one of their own. */
function byMetric(runs: RunRow[], readings: Readings, metricOf: MetricOf): [string, RunRow[]][] {
  const metric = metricOf(runs);
  if (metric === null) return [];
  const parts = groupBy(runs, (run) => readings.records(run, metric));
  const [having, lacking] = [parts.get(true), parts.get(false)];
  return having ? [[metric, having], ...(lacking ? byMetric(lacking, readings, metricOf) : [])] : [];
}

/** The curves of these systems' runs on one dataset. */
export function curvesOnDataset(
  bySystem: ReadonlyMap<string, RunRow[]>,
  readings: Readings,
  metricOf: MetricOf,
  checkpointOf = checkpointReader(),
): Curve[] {
  const byLineage = (runs: RunRow[], metric: string | null) =>
    [
      ...groupBy([...groupBy(runs, (run) => run.arm_key).values()], ([run]) =>
        JSON.stringify(lineageOf(run, metric)),
      ).values(),
    ].map((arms) => arms.flat());
  const strands = [...bySystem].flatMap(([system, runs]) =>
    byLineage(runs, null)
      .flatMap((alike) => byMetric(alike, readings, metricOf))
      .flatMap(([metric, having]) => byLineage(having, metric).map((own) => ({ metric, own })))
      .flatMap(({ metric, own }) =>
        strandsOf(
          lineageOf(own[0]!, metric),
          own.map((run) => ({ run, ...checkpointOf(run) })),
        ),
      )
      .map((strand) => ({ ...strand, system })),
  );
  const { names } = separation(strands.map(({ lineage }) => lineage));
  const settings = describeDifferences(strands.map(({ own }) => own));
  return strands.map(({ system, lineage, axis, stops, own }, at) => {
    const runs = stops.map(({ run }) => run);
    const metric = lineage.metric!;
    return {
      ...{ system, dataset: runs[0]!.dataset, metric, better: readings.read(metric, runs).better, axis, runs },
      label: [...names[at]!, own.size > 0 ? settings[at] : ''].filter(Boolean).join(', '),
      stops: new Map(stops.map((stop) => [stop.run, stop])),
    };
  });
}
