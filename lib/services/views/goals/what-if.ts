import { NO_BASELINE, parseLimits } from '@/lib/domain/decision/limits-param';
import { parseSettings } from '@/lib/domain/decision/settings-param';
import type { GoalDefinition } from '@/lib/domain/definitions';
import type { GoalQuery } from './query';

/** The goal with the query's changes made. */
export function withWhatIf(goal: GoalDefinition, query: GoalQuery): GoalDefinition {
  const decides = query.metric ?? goal.decides;
  // A stated margin is on the scale of the goal's own metric, and would overrule a strategy.
  const ownMargin = decides === goal.decides && query.strategy === undefined ? goal.margin : undefined;
  const weighs = new Map(Object.entries(goal.weighs ?? {}));
  for (const [metric, limit] of parseLimits(query.limits ?? '')!) {
    const stated = weighs.get(metric);
    const { limit: _replaced, ...axis } = typeof stated === 'object' && stated ? stated : {};
    weighs.set(metric, limit === 'none' ? axis : { ...axis, limit });
  }
  const settings = query.settings === undefined ? goal.settings : parseSettings(query.settings)!;
  const changed = {
    ...goal,
    decides,
    weighs: weighs.size > 0 ? Object.fromEntries(weighs) : goal.weighs,
    strategy: query.strategy ?? goal.strategy,
    settings: settings && Object.keys(settings).length > 0 ? settings : undefined,
    margin: query.margin ?? ownMargin,
    baseline: query.baseline === NO_BASELINE ? undefined : (query.baseline ?? goal.baseline),
  };
  return Object.fromEntries(Object.entries(changed).filter(([, value]) => value !== undefined)) as GoalDefinition;
}
