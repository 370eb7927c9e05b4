import { type Contrast, testContrast } from '@/lib/stats/contrast';
import { scalesDiffer } from '../scale';
import { bestFirst } from './order';
import { SIGNIFICANCE } from './significance';
import type { ArmFigures, Exclusion, Rule, RuleAxis, Weighed } from './types';

export function hasCoverage(n: number, largestN: number, minCoverage: number): boolean {
  return largestN === 0 || n / largestN >= minCoverage;
}

/** A limit is a floor on a metric where higher is better, and a ceiling on any other. */
export function limitDirection(axis: Pick<RuleAxis, 'better'>): 'higher' | 'lower' {
  return axis.better === 'higher' ? 'higher' : 'lower';
}

/** Whether two arms' values on one weighed metric can be held against each other. */
export const areAlike = <S>(a: Weighed<S>, b: Weighed<S>) => a.judge === b.judge && !scalesDiffer([a.scale, b.scale]);

/** Why an arm is out, if it is, and which limits could not be checked for it. */
export function screen<S>(arm: ArmFigures<S>, rule: Rule<S>, largestN: number) {
  const unchecked: number[] = [];
  const result = (exclusion: Exclusion | null) => ({ exclusion, unchecked });
  if (!arm.finished) return result({ cause: 'unfinished' });
  if (arm.value === null) return result({ cause: 'not_measured' });
  if (arm.n !== null) {
    if (arm.n < rule.minItems) return result({ cause: 'min_items' });
    if (!hasCoverage(arm.n, largestN, rule.minCoverage)) return result({ cause: 'min_coverage' });
  }
  for (const [axis, { limit }] of rule.axes.entries()) {
    if (limit === null) continue;
    const breach = limit === 'baseline' ? againstBaseline(arm, rule, axis) : againstNumber(arm, rule, axis, limit);
    if (breach === 'unchecked') unchecked.push(axis);
    else if (breach) return result(breach);
  }
  return result(null);
}

type Breach = Exclusion | 'unchecked' | null;

function againstNumber<S>(arm: ArmFigures<S>, rule: Rule<S>, axis: number, limit: number): Breach {
  const { value, limit: ownLimit = limit } = arm.weighed[axis]!;
  if (value === null) return 'unchecked';
  return bestFirst(value, ownLimit, limitDirection(rule.axes[axis]!)) > 0 ? { cause: 'limit', axis } : null;
}

function againstBaseline<S>(arm: ArmFigures<S>, rule: Rule<S>, axis: number): Breach {
  if (arm === rule.baseline) return null;
  const own = arm.weighed[axis]!;
  const baseline = rule.baseline?.weighed[axis];
  const contrast = baseline && areAlike(own, baseline) ? contrastOnAxis(baseline, own, rule) : null;
  if (!contrast) return 'unchecked';
  const { difference, p } = testContrast(contrast);
  const isWorse = bestFirst(difference, 0, limitDirection(rule.axes[axis]!)) > 0;
  return isWorse && p <= SIGNIFICANCE ? { cause: 'baseline', axis, p } : null;
}

/** Two percentiles differ if more of one arm's attempts lie above the point between them. */
function contrastOnAxis<S>(a: Weighed<S>, b: Weighed<S>, rule: Rule<S>): Contrast | null {
  if (a.value === null || b.value === null) return null;
  // Equal percentiles are within the limit, whatever lies beyond them.
  const between = bestFirst(a.value, b.value, 'lower') === 0 ? Infinity : (a.value + b.value) / 2;
  const [ofA, ofB] = [a, b].map(({ above, basis }) => (above ? above(between) : basis));
  return ofA && ofB ? rule.contrast(ofA, ofB) : null;
}
