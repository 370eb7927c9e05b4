import type { GoalDefinition, WeighedDefinition } from './definitions';
import { COST, LATENCY } from './metric-id';

export interface WeighedAxis {
  metric: string;
  stat: NonNullable<WeighedDefinition['stat']>;
  limit?: WeighedDefinition['limit'];
}

export const PERCENTILES = { p50: 0.5, p95: 0.95 };

export const usualStat = (metric: string): WeighedAxis['stat'] => (metric === LATENCY ? 'p95' : 'mean');

/** What a goal weighs: mean cost and p95 latency unless it says otherwise, then its own metrics. */
export function weighedAxes(goal: Pick<GoalDefinition, 'decides' | 'weighs'>): WeighedAxis[] {
  const axes = new Map([[COST, true], [LATENCY, true], ...Object.entries(goal.weighs ?? {})] as const);
  return [...axes].flatMap(([metric, axis]) => {
    const stated = typeof axis === 'object' ? axis : null;
    if (axis === false || (metric === goal.decides && stated?.limit === undefined)) return [];
    return { metric, stat: stated?.stat ?? usualStat(metric), limit: stated?.limit };
  });
}
