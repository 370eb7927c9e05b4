import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { whyNotComparable } from '@/lib/services/reading/arms/comparability';
import { contrastOf } from '@/lib/services/reading/arms/evidence';
import { alignWhereMixed } from '@/lib/services/reading/arms/items';
import { measureArms } from '@/lib/services/reading/arms/measure';
import { pairsOf, testContrast, testMargin } from '@/lib/stats/contrast';
import { MIN_ITEMS_FOR_TIE, NO_WORSE_LEVEL } from '@/lib/stats/no-worse';
import { areIdentical } from '@/lib/stats/pairs';
import { columnFormat, formatDifference, pClause } from '@/lib/view/format';
import { groundsOf, pairingNotes, whyUntested } from './pairing';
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
  /** The baseline's n, where there is a test. */
  baselineItems?: number | null;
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
    evidence: null,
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
  const contrast = contrastOf(a!, b!);
  const notes = contrast?.evidence === 'paired' ? [] : pairingNotes(alignment, [baseline, run]);
  const worded = (sentence: string) => [sentence, ...notes].join(' ');
  if (!contrast)
    return { ...untested, reason: worded(`No test is possible: ${whyUntested({ 'the baseline': a!, it: b! })}.`) };

  const pairs = pairsOf(contrast);
  const { difference, ci, p } = testContrast(contrast);
  const { p: p_noninferior } = testMargin(contrast, better, margin);
  const result = {
    ...{ shown: false, baselineItems: a!.n, evidence: contrast.evidence, difference, ci, p, p_noninferior },
    ...{ shared: pairs?.n ?? null, only_a: pairs?.onlyA ?? null, only_b: pairs?.onlyB ?? null },
  };
  // A gate asks whether this run got worse, and one that repeats the baseline's every score did not.
  if (pairs && areIdentical(pairs))
    return { ...result, shown: true, reason: 'It scores the same as the baseline on every item.' };
  const format = columnFormat([a!.value, b!.value, margin], metric);
  const gap = `It is ${formatDifference(difference, format)} against the baseline${groundsOf(contrast)}`;
  const shown = p_noninferior !== null && p_noninferior <= NO_WORSE_LEVEL;
  return { ...result, shown, reason: worded(marginSentence(gap, p_noninferior, format(margin))) };
}

/** Follows a difference in words with what its test against the margin found. */
export function marginSentence(gap: string, p: number | null, margin: string): string {
  if (p === null) return `${gap}: too few items to call a tie, which takes ${MIN_ITEMS_FOR_TIE}.`;
  const claim = `${p <= NO_WORSE_LEVEL ? 'shown' : 'not shown'} to be no worse by ${margin}`;
  return `${gap}: ${claim} (${pClause(p)}, and at most ${NO_WORSE_LEVEL} is needed).`;
}
