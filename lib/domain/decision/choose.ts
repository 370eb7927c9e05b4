import { scalesDiffer } from '../scale';
import { bestFirst, byText, isDirected } from './order';
import type { ArmFigures, Choice, Rule } from './types';

/** Picks one of `pool` by the tie-break axes, then the deciding value, then the label. */
export function choose<S>(pool: readonly ArmFigures<S>[], rule: Rule<S>) {
  const skipped: Choice<S>['skipped'] = [];
  const level: number[] = [];
  let remaining = pool;
  const keepBest = (measure: (arm: ArmFigures<S>) => number | null, better: Rule<S>['better']) => {
    const best = remaining.map(measure).reduce((a, b) => (bestFirst(a, b, better) <= 0 ? a : b));
    remaining = remaining.filter((arm) => bestFirst(measure(arm), best, better) === 0);
    return remaining.length === 1;
  };
  const chosen = (by: Choice<S>['by']) => {
    const arm = remaining.reduce((a, b) => (byText(a.label, b.label) <= 0 ? a : b));
    return { arm, by, level, skipped };
  };

  if (pool.length === 1) return chosen('alone');
  for (const axis of rule.tieBreak) {
    const { better } = rule.axes[axis]!;
    const weighedValue = (arm: ArmFigures<S>) => arm.weighed[axis]!.value;
    if (pool.some((arm) => weighedValue(arm) === null)) skipped.push({ axis, cause: 'missing' });
    else if (new Set(pool.map(({ weighed }) => weighed[axis]!.judge)).size > 1) skipped.push({ axis, cause: 'judges' });
    else if (scalesDiffer(pool.map(({ weighed }) => weighed[axis]!.scale))) skipped.push({ axis, cause: 'scales' });
    else if (!isDirected(better)) skipped.push({ axis, cause: 'no_direction' });
    else if (keepBest(weighedValue, better)) return chosen(axis);
    else level.push(axis);
  }
  return chosen(keepBest(({ value }) => value, rule.better) ? 'value' : 'label');
}
