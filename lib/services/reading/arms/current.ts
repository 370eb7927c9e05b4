/** Keeps rankings to what is true now: an arm's runs since it last changed, and on request a system's latest arm. */
import type { Reader } from '@/db/executor';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { isAmount } from '@/lib/domain/metric-id';
import { findChanges } from '@/lib/stats/changes';
import type { Arm } from './arms';
import { checkpointReader, systemsAmong } from './checkpoints';
import { lineageOf } from './comparability';
import type { Readings } from './readings';
import { observationsOf, readSeries } from './series';

/**
 * Leaves out each arm's runs from before its last real change, on its primary metric or a `named` one. Amounts such as
 * latency vary from day to day, so they count only where they are primary.
 */
export async function sinceLastChange(db: Reader, arms: readonly Arm[], readings: Readings, named: string[] = []) {
  const series = arms.flatMap((arm) => {
    if (arm.runs[0].started_at === arm.runs.at(-1)!.started_at) return [];
    const recorded = readings.recordedBy(arm.runs);
    const others = named.filter((id) => !isAmount(id) && recorded.includes(id));
    const metrics = [...new Set([readings.primary(arm.runs) ?? [], others].flat())];
    return metrics.map((metric) => ({ arm, metric, runs: arm.runs.toReversed(), looks: metrics.length }));
  });
  const changedAt = new Map<Arm, number>();
  await readSeries(db, series, ({ arm, looks }, figures) => {
    const observations = observationsOf(figures, (run) => run.started_at);
    const last = findChanges(observations, looks).at(-1);
    if (last) changedAt.set(arm, Math.max(changedAt.get(arm) ?? -Infinity, observations[last.at]!.position));
  });
  return arms.map((arm): Arm => {
    const since = changedAt.get(arm);
    if (since === undefined) return arm;
    const runs = arm.runs.filter((run) => run.started_at >= since) as Arm['runs'];
    return { ...arm, runs, beforeChange: arm.runs.slice(runs.length) };
  });
}

/** Of a system's arms that would be ranked together, only the finished one of the highest step, else the last to run. */
export function withLatestArms<Arms extends { arms: Map<string, Arm[]> }>(periodArms: Arms): Arms {
  const checkpointOf = checkpointReader();
  const stepOf = ({ runs }: Arm) => checkpointOf(runs[0]).step ?? -1;
  const latestFirst = (a: Arm, b: Arm) =>
    Number(b.finished) - Number(a.finished) ||
    stepOf(b) - stepOf(a) ||
    b.runs[0].started_at - a.runs[0].started_at ||
    byText(b.runs[0].task_id, a.runs[0].task_id);
  const latestOf = (arms: Arm[]) => {
    const byName = groupBy(arms, ({ runs }) => runs[0].system);
    return [...systemsAmong(byName.keys()).values()].map(
      (names) => names.flatMap((name) => byName.get(name)!).sort(latestFirst)[0]!,
    );
  };
  const comparable = groupBy([...periodArms.arms.values()].flat(), ({ runs: [run] }) =>
    JSON.stringify([run.dataset, run.judge, lineageOf(run, null)]),
  );
  return { ...periodArms, arms: groupBy([...comparable.values()].flatMap(latestOf), ({ runs }) => runs[0].dataset) };
}
