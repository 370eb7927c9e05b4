import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { whyNotComparable } from '@/lib/services/reading/arms/comparability';
import { pairByItem } from '@/lib/services/reading/arms/item-scores';
import { alignWhereMixed } from '@/lib/services/reading/arms/items';
import { measureArms } from '@/lib/services/reading/arms/measure';
import { testDifference } from '@/lib/stats/difference';
import { MIN_ITEMS_FOR_TIE, NO_WORSE_LEVEL, testNoWorse } from '@/lib/stats/no-worse';
import { areIdentical } from '@/lib/stats/pairs';
import { columnFormat, formatDifference, pClause, plural } from '@/lib/view/format';
import { pairingNotes } from './pairing';
import { alone } from './sides';
import type { PairedFigures } from './types';

export interface NoWorseClaim {
  baseline: RunRow;
  run: RunRow;
  metric: string;
  better: 'higher' | 'lower';
  /** On the reported scale. */
  margin: number;
}

/** The figures are those of `compare`, with the baseline as A. */
export interface NoWorseResult extends PairedFigures {
  shown: boolean;
  /** One-sided. */
  p_noninferior: number | null;
  reason: string;
}

/** Whether a run is shown to be no worse than a baseline by a margin: the test that makes an arm a goal's contender. */
export async function noWorseThan(
  db: Reader,
  { baseline, run, metric, better, margin }: NoWorseClaim,
): Promise<NoWorseResult> {
  const untested = {
    shown: false,
    shared: null,
    only_a: null,
    only_b: null,
    difference: null,
    ci: null,
    p: null,
    p_noninferior: null,
  };
  const alignment = await alignWhereMixed(db, [[baseline, run]]);
  const [a, b] = await measureArms(db, [alone(baseline), alone(run)], metric, alignment, () => true);
  const apart = whyNotComparable(baseline, run, metric, [a!.scale, b!.scale]);
  if (apart.length > 0) return { ...untested, reason: `It is not comparable with the baseline. ${apart.join(' ')}` };
  if (!a!.scores || !b!.scores) {
    return {
      ...untested,
      reason: `${b!.scores ? 'The baseline' : 'It'} has no per-item scores that give its ${metric}, so no test is possible.`,
    };
  }
  const pairs = pairByItem(a!.scores, b!.scores);
  const counted = { ...untested, shared: pairs.n, only_a: pairs.onlyA, only_b: pairs.onlyB };
  if (pairs.n === 0) {
    const sentences = ['It shares no scored item with the baseline.', ...pairingNotes(alignment, [baseline, run])];
    return { ...counted, reason: sentences.join(' ') };
  }

  const { difference, ci, p } = testDifference(pairs);
  const { p: p_noninferior } = testNoWorse(pairs, better, margin);
  const result = { ...counted, difference, ci, p, p_noninferior };
  if (areIdentical(pairs))
    return { ...result, shown: true, reason: 'It scores the same as the baseline on every item.' };
  const format = columnFormat([a!.value, b!.value, margin], metric);
  const gap = `It is ${formatDifference(difference, format)} against the baseline over ${plural(pairs.n, 'shared item')}`;
  if (p_noninferior === null)
    return { ...result, reason: `${gap}: too few items to call a tie, which takes ${MIN_ITEMS_FOR_TIE}.` };
  const shown = p_noninferior <= NO_WORSE_LEVEL;
  const claim = `${shown ? 'shown' : 'not shown'} to be no worse by ${format(margin)}`;
  return {
    ...result,
    shown,
    reason: `${gap}: ${claim} (${pClause(p_noninferior)}, and at most ${NO_WORSE_LEVEL} is needed).`,
  };
}
