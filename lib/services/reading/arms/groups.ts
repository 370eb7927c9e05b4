import type { Reader } from '@/db/executor';
import { readValues, type ValueRow } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { scalesDiffer } from '@/lib/domain/scale';
import { type Arm, runKeysOf, runsOf } from './arms';
import { type Lineage, lineageOf, separation } from './comparability';
import { labelsOnDataset } from './labels';
import type { Readings } from './readings';
import { scalesAmong } from './scale';

/** Arms on one dataset that can be ranked together. */
export interface ArmGroup extends Lineage {
  dataset: string;
  title: string;
  separateBecause: string | null;
  metric: string;
  /** Some arm here records the metric. */
  measured: boolean;
  arms: Arm[];
  /** The runs that give the arms their values. */
  runs: RunRow[];
  /** Their values on the metric, by run key. */
  values: Map<number, ValueRow>;
}

type Part = Pick<ArmGroup, 'metric' | 'measured'> & { lineage: Lineage; arms: Arm[] };

const keyOf = (lineage: Lineage) => JSON.stringify(lineage);
const shareLineage = (a: RunRow, b: RunRow) =>
  a.framework === b.framework && a.revision === b.revision && a.test === b.test && a.scoring === b.scoring;
const mainFirst = (a: Part, b: Part) =>
  Number(b.measured) - Number(a.measured) ||
  Number(a.lineage.scoring !== '') - Number(b.lineage.scoring !== '') ||
  b.arms.length - a.arms.length ||
  byText(keyOf(a.lineage), keyOf(b.lineage));

/** Neighbours are mostly alike, which spares making each one's key. */
function byLineage(arms: readonly Arm[]) {
  let last: { run: RunRow; key: string } | undefined;
  const keyOfArm = ({ runs: [run] }: Arm) => {
    if (!last || !shareLineage(last.run, run)) last = { run, key: keyOf(lineageOf(run, null)) };
    return last.key;
  };
  return [...groupBy(arms, keyOfArm).values()];
}

/** An arm that lacks the metric has no judge of it, so it is listed with the largest part instead of forming one. */
function splitByJudge(arms: [Arm, ...Arm[]], metric: string, readings: Readings): Part[] {
  const byMeasured = groupBy(arms, ({ runs }) => runs.some((run) => readings.records(run, metric)));
  const lineageOfArm = (arm: Arm) => lineageOf(arm.runs[0], metric);
  const measured = byMeasured.get(true);
  if (!measured) return [{ metric, measured: false, lineage: { ...lineageOfArm(arms[0]), judge: null }, arms }];
  const parts = [...groupBy(measured, (arm) => lineageOfArm(arm).judge).values()]
    .map((own): Part => ({ metric, measured: true, lineage: lineageOfArm(own[0]), arms: own }))
    .sort(mainFirst);
  parts[0]!.arms = parts[0]!.arms.concat(byMeasured.get(false) ?? []);
  return parts;
}

type MetricOf = (runs: RunRow[]) => string | null;

/** Versions of a framework name their headline metric differently. Runs that have only another are ranked on that. */
function splitByMetric(arms: [Arm, ...Arm[]], readings: Readings, metricOf: MetricOf): Part[] {
  const metric = metricOf(runsOf(arms));
  if (metric === null) return [];
  const hasOnlyAnother = (run: RunRow) =>
    run.primary_metric !== null && readings.records(run, run.primary_metric) && !readings.records(run, metric);
  const byStraying = groupBy(arms, ({ runs }) => runs.every(hasOnlyAnother));
  const [staying, strays] = [byStraying.get(false), byStraying.get(true)];
  if (!staying || !strays || (metricOf(runsOf(strays)) ?? metric) === metric)
    return splitByJudge(arms, metric, readings);
  return [...splitByJudge(staying, metric, readings), ...splitByMetric(strays, readings, metricOf)];
}

/** An arm that shows no scale is listed with those on its source's usual one. */
async function splitByScale(db: Reader, part: Part): Promise<(Part & Pick<ArmGroup, 'values'>)[]> {
  const values = await readValues(db, runKeysOf(part.arms), part.metric);
  const scales = scalesAmong(part.metric, values);
  if (!scalesDiffer(part.arms.map(({ runs }) => scales.of(runs)))) return [{ ...part, values }];
  const byScale = groupBy(part.arms, ({ runs }) => scales.of(runs) ?? values.get(runs[0].key)?.scale ?? 1);
  return [...byScale].map(([scale, arms]) => ({ ...part, lineage: { ...part.lineage, scale }, arms, values }));
}

/**
 * Sorts one dataset's arms into groups, the main one first. `metricOf` says what ranks runs of one framework, revision
 * and scoring, or null to leave them out.
 */
export async function groupArms(
  db: Reader,
  arms: readonly Arm[],
  readings: Readings,
  metricOf: MetricOf,
): Promise<ArmGroup[]> {
  const onOneMetric = byLineage(arms).flatMap((alike) => splitByMetric(alike, readings, metricOf));
  const parts = (await Promise.all(onOneMetric.map((part) => splitByScale(db, part)))).flat().sort(mainFirst);
  const { names, reasons } = separation(parts.map((part) => part.lineage));
  const labels = await Promise.all(
    parts.map((part) =>
      labelsOnDataset(
        db,
        part.arms.map((arm) => arm.runs[0]),
      ),
    ),
  );
  return parts.map(({ lineage, metric, measured, values, arms: own }, at) => {
    const { dataset } = own[0]!.runs[0];
    return {
      ...{ ...lineage, dataset, metric, measured, values },
      title: parts.length > 1 ? `${dataset} (${names[at]!.join(', ')})` : dataset,
      separateBecause:
        parts.length > 1 ? `Ranked apart from the other results on ${dataset}. ${reasons.join(' ')}` : null,
      arms: own.map((arm, index) => ({ ...arm, label: labels[at]![index]! })),
      runs: runsOf(own),
    };
  });
}
