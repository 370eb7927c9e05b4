/** What a ranking must say of costs that come from tokens, and of those that could. */
import { COST, countsTokens } from '@/lib/domain/metric-id';
import type { Arm } from '@/lib/services/reading/arms/arms';
import type { Readings } from '@/lib/services/reading/arms/readings';

export const hasEstimatedCost = ({ runs }: Arm) => runs.some((run) => run.cost_estimated === 1);

/** Follows a cost's label, so that every sentence, chart and column that names it says so. */
export function estimateMark(metric: string, arms: readonly Arm[], readings: Readings): string {
  if (metric !== COST || !arms.some(hasEstimatedCost)) return '';
  const isRecorded = (arm: Arm) => !hasEstimatedCost(arm) && readings.recordedBy(arm.runs).includes(COST);
  return arms.some(isRecorded) ? ' (partly estimated)' : ' (estimated)';
}

export function unpricedSystems(arms: readonly Arm[], readings: Readings): string[] {
  const lacksPrice = ({ runs: [run] }: Arm) => {
    const recorded = readings.recordedBy([run]);
    return countsTokens(recorded) && !recorded.includes(COST) && !readings.systems.get(run.system)?.price;
  };
  return [...new Set(arms.filter(lacksPrice).map(({ runs }) => runs[0].system))];
}
