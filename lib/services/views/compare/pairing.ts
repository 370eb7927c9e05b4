/** Says how two sides' items were paired, or why they were not. */
import type { RunRow } from '@/db/rows';
import { basisOf } from '@/lib/services/reading/arms/evidence';
import type { Alignment } from '@/lib/services/reading/arms/items';
import type { Measure } from '@/lib/services/reading/arms/measure';
import type { Contrast } from '@/lib/stats/contrast';
import type { Pairs } from '@/lib/stats/pairs';
import { formatCount, plural } from '@/lib/view/format';

/** Nothing where the ids simply agree. */
export function pairingNotes(alignment: Alignment, runs: readonly RunRow[]): string[] {
  const placements = runs.flatMap((run) => alignment.placementOf(run) ?? []);
  const some = (how: 'moved' | 'reworded' | 'parted') => placements.some((placement) => placement[how]);
  return [
    some('moved') && 'These runs have the same questions under different ids, so items are paired by their content.',
    some('reworded') &&
      'The text of some items differs between these runs, as another prompt would make it. They are paired by id.',
    some('parted') &&
      'Some ids are not shown to stand for the same question in each run, so those items are not paired.',
  ].filter((note) => note !== false);
}

/** What a difference rests on. It follows the figure. */
export function groundsOf({ evidence, n, clusters }: Contrast): string {
  const inClusters = clusters === null ? '' : ` in ${plural(clusters, 'cluster')}`;
  if (evidence === 'paired') return ` over ${plural(n!, 'shared item')}${inClusters}`;
  return n === null
    ? ', unpaired, from stated standard errors'
    : `, unpaired, over at least ${plural(n, 'item')} a side${inClusters}`;
}

/** Why two sides that have values cannot be tested. The keys are what a sentence calls them. */
export function whyUntested(sides: Record<string, Measure>): string {
  const alone = Object.keys(sides).filter((name) => !basisOf(sides[name]!));
  if (alone.length === 0) return 'they share no item, or only one cluster, and lack standard errors';
  return `${alone.length === 1 ? `${alone[0]} has no` : 'neither has'} usable per-item scores, n or standard error`;
}

/** A sentence on what the changed items cover, where samples are missing. */
export function partCovered(a: Measure, b: Measure, pairs: Pairs | null): string {
  if (!pairs?.n || !(a.partScores || b.partScores)) return '';
  const all = Math.max(a.n ?? 0, b.n ?? 0);
  const covered = all > pairs.n ? `${formatCount(pairs.n)} of ${plural(all, 'item')}` : plural(pairs.n, 'item');
  return ` The changed items cover only the ${covered} that both have samples of.`;
}
