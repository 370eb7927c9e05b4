import { isDirected } from '@/lib/domain/decision/order';
import { SIGNIFICANCE } from '@/lib/domain/decision/significance';
import type { Direction } from '@/lib/domain/records';
import { scalesDiffer } from '@/lib/domain/scale';
import { contrastOf } from '@/lib/services/reading/arms/evidence';
import { pairByItem } from '@/lib/services/reading/arms/item-scores';
import type { Measure } from '@/lib/services/reading/arms/measure';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import { pairsOf, testContrast } from '@/lib/stats/contrast';
import { areIdentical, differenceOf } from '@/lib/stats/pairs';
import { columnFormat, formatDifference, formatInterval, pClause } from '@/lib/view/format';
import { groundsOf, partCovered, whyUntested } from './pairing';
import type { ChangedItem, MetricComparison } from './types';

/** What a difference other than 0 means for B. */
export function changeOf(difference: number, better: Direction | null): ChangedItem['change'] {
  if (!isDirected(better)) return difference > 0 ? 'higher' : 'lower';
  return difference > 0 === (better === 'higher') ? 'better' : 'worse';
}

const figuresOf = ({ value, n, ci }: Measure) => ({ value, n, ci });

function tested(metric: MetricChoice, a: Measure, b: Measure): MetricComparison {
  const format = columnFormat([a.value, b.value], metric.id);
  const isOneScale = !scalesDiffer([a.scale, b.scale]);
  const contrast = isOneScale ? contrastOf(a, b) : null;
  const [ofA, ofB] = [a.scores ?? a.partScores, b.scores ?? b.partScores];
  const pairs = pairsOf(contrast) ?? (ofA && ofB && isOneScale ? pairByItem(ofA, ofB) : null);
  const [items_better = 0, items_worse = 0] =
    metric.better === 'lower' ? [pairs?.lower, pairs?.higher] : [pairs?.higher, pairs?.lower];
  const counts = {
    shared: pairs?.n ?? null,
    only_a: pairs?.onlyA ?? null,
    only_b: pairs?.onlyB ?? null,
    items_better,
    items_worse,
  };
  const untested = {
    ...metric,
    a: figuresOf(a),
    b: figuresOf(b),
    ...counts,
    difference: null,
    ci: null,
    p: null,
    test: null,
    evidence: null,
    verdict: 'untested' as const,
  };
  if (a.value === null || b.value === null) {
    return { ...untested, reason: `${a.value === null ? 'A' : 'B'} has no final value for ${metric.id}.` };
  }
  if (!isOneScale) return { ...untested, reason: `A and B report ${metric.id} on different scales.` };
  const covered = partCovered(a, b, pairs);
  if (!contrast) {
    const difference = differenceOf(a.value, b.value);
    const reason = `B minus A is ${formatDifference(difference, format)} on ${metric.id}, untested: ${whyUntested({ A: a, B: b })}.`;
    return { ...untested, difference, reason: reason + covered };
  }

  const { test, difference, ci, p } = testContrast(contrast);
  const result = { ...untested, test, difference, ci, p, evidence: contrast.evidence };
  if (contrast.evidence === 'paired' && areIdentical(pairs!))
    return { ...result, verdict: 'identical', reason: `A and B have the same ${metric.id} on every item.` };
  const precise = columnFormat([a.value, b.value, difference], metric.id);
  const signed = (value?: number | null) => formatDifference(value, precise);
  const interval = ci ? `, 95% interval ${formatInterval(ci, signed)}` : '';
  const evidence = `${signed(difference)}${groundsOf(contrast)}${interval}, ${pClause(p)}`;
  if (p > SIGNIFICANCE) {
    return {
      ...result,
      verdict: 'inconclusive',
      reason: `B is not shown to differ from A on ${metric.id}: ${evidence}.${covered}`,
    };
  }
  const verdict = changeOf(difference, metric.better);
  return { ...result, verdict, reason: `B is ${verdict} than A on ${metric.id}: ${evidence}.${covered}` };
}

/** Sides that are not comparable keep their figures, but get no verdict. Across scales there is no difference either. */
export function compareMetric(
  metric: MetricChoice,
  a: Measure,
  b: Measure,
  notComparable: readonly string[],
): MetricComparison {
  const comparison = tested(metric, a, b);
  if (notComparable.length === 0) return comparison;
  return {
    ...comparison,
    verdict: 'not_comparable',
    reason: `A and B are not comparable on ${metric.id}. ${notComparable.join(' ')}`,
  };
}
