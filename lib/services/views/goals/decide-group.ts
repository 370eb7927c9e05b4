import type { Reader } from '@/db/executor';
import type { ArmFigures, Weighed } from '@/lib/domain/decision/types';
import type { GoalDefinition } from '@/lib/domain/definitions';
import type { MetricReading } from '@/lib/domain/metric-reading';
import { boundOn, scalesDiffer } from '@/lib/domain/scale';
import { usualStat, type WeighedAxis, weighedAxes } from '@/lib/domain/weighed';
import { lineageOf } from '@/lib/services/reading/arms/comparability';
import { compareSettings, readEarlierSettings, settingChoices } from '@/lib/services/reading/arms/differing';
import { type Basis, basisOf, contrastOf, shareAbove } from '@/lib/services/reading/arms/evidence';
import type { ArmGroup } from '@/lib/services/reading/arms/groups';
import { type Alignment, alignWhereMixed } from '@/lib/services/reading/arms/items';
import { type Measure, measureArms } from '@/lib/services/reading/arms/measure';
import { percentileOfArms } from '@/lib/services/reading/arms/percentiles';
import type { Readings } from '@/lib/services/reading/arms/readings';
import { numbersOf } from '@/lib/stats/passes';
import { type Decided, decideAmong } from './decide-among';

export type DecidedGroup = Decided<Basis, Measure>;

/** What the goal weighs, then any other metric that it breaks ties by. */
export function axesOf(goal: GoalDefinition): WeighedAxis[] {
  const weighed = weighedAxes(goal);
  const others = [...new Set(goal.tie_break)].filter((metric) => !weighed.some((axis) => axis.metric === metric));
  return [...weighed, ...others.map((metric): WeighedAxis => ({ metric, stat: usualStat(metric) }))];
}

async function measureAxis(db: Reader, { arms }: ArmGroup, { metric, stat, limit }: WeighedAxis, alignment: Alignment) {
  const isTested = limit === 'baseline';
  const means =
    stat === 'mean' || isTested
      ? await measureArms(db, arms, metric, alignment, (arm) => isTested && arm.finished)
      : null;
  if (stat === 'mean') return means!.map((own) => ({ ...own, basis: basisOf(own) }));
  const percentiles = await percentileOfArms(db, arms, metric, stat, isTested);
  return percentiles.map((own, at) => ({
    value: own.value,
    scale: own.scale,
    basis: null,
    above: means ? (threshold: number) => shareAbove(threshold, own.attempts!, means[at]!) : undefined,
  }));
}

export async function weigh(
  db: Reader,
  group: ArmGroup,
  axis: WeighedAxis,
  alignment: Alignment,
): Promise<Weighed<Basis>[]> {
  const measured = await measureAxis(db, group, axis, alignment);
  const { limit } = axis;
  if (typeof limit !== 'number' || !scalesDiffer(measured.map(({ scale }) => scale))) return measured;
  return measured.map((own) => ({ ...own, limit: boundOn(own.scale ?? 1, limit) }));
}

/** Every item's score lies past the project's threshold for a failure. */
function failsThroughout({ scores }: Measure, { fails_below, fails_above }: MetricReading): boolean {
  if (!scores || (fails_below === null && fails_above === null)) return false;
  const passes = (score: number) => score >= (fails_below ?? -Infinity) && score <= (fails_above ?? Infinity);
  return !numbersOf(scores.values).some((score) => passes(score * scores.scale));
}

/** Reads one group's figures and decides among its arms. */
export async function decideGroup(
  db: Reader,
  group: ArmGroup,
  goal: GoalDefinition,
  readings: Readings,
): Promise<DecidedGroup> {
  const reading = readings.read(group.metric, group.runs);
  const axes = axesOf({ ...goal, decides: group.metric });
  const alignment = await alignWhereMixed(db, [group.runs.filter((run) => run.finished)]);
  const [measures, weighed] = await Promise.all([
    measureArms(db, group.arms, group.metric, alignment, (arm) => arm.finished, group.values),
    Promise.all(axes.map((axis) => weigh(db, group, axis, alignment))),
  ]);
  const figures = group.arms.map((arm, at): ArmFigures<Basis> => {
    const { value, n, hits } = measures[at]!;
    return {
      label: arm.label,
      finished: arm.finished,
      value,
      n,
      basis: basisOf(measures[at]!),
      failedAll: (reading.better === 'lower' && hits !== null && hits === n) || failsThroughout(measures[at]!, reading),
      weighed: axes.map(({ metric }, axis) => ({
        ...weighed[axis]![at]!,
        judge: lineageOf(arm.runs[0], metric).judge ?? undefined,
      })),
    };
  });
  const earlier = await readEarlierSettings(db, group.arms);
  const settings = {
    ...compareSettings(
      group.arms.map((arm) => [arm]),
      earlier,
    ),
    choices: settingChoices([group.arms], earlier),
  };
  return decideAmong(db, { group, reading, axes, measures, figures, contrast: contrastOf, settings }, goal, readings);
}
