import { Problem } from '@/lib/domain/errors';
import { FAILED, VERDICTS, verdictAt } from '@/lib/services/reading/arms/verdicts';
import { bitAt } from '@/lib/stats/bits';
import type { Grid } from './grid';
import type { OpenGrid } from './open-grid';
import type { ItemFilter } from './query';
import { type GridItem, ITEM_FILTERS, type Items, type ItemsShown } from './types';

/** A bit for each filter, in the order of `ITEM_FILTERS`. */
const [ALL, ALL_FAIL, SAME_WRONG, ONLY_FAILS, DISPUTED, FLAKY] = [1, 2, 4, 8, 16, 32];
const bitOf = (show: ItemsShown) => 1 << ITEM_FILTERS.indexOf(show);

/** The first `most` items that the filter leaves, hardest first, and how many each filter would. */
export function selectItems({ grid, chosen }: OpenGrid, { show = 'all', subset }: ItemFilter, most = Infinity) {
  if (show === 'only-fails' && chosen === null)
    throw new Problem('invalid', 'show: only-fails needs an arm.', { field: 'show' });
  const { order, passed, failed, flaky, sameWrong, rows } = grid;
  const ofChosen = chosen === null ? null : grid.columns[chosen]!.verdicts;
  const wanted = bitOf(show);
  const tally = new Uint32Array(2 ** ITEM_FILTERS.length);
  const items: number[] = [];
  for (let at = 0; at < order.length; at++) {
    const item = order[at]!;
    if (subset !== undefined && rows.subsetAt(item) !== subset) continue;
    let kinds = flaky[item]! > 0 ? ALL | FLAKY : ALL;
    if (failed[item]! > 0 && passed[item]! > 0) {
      kinds |= DISPUTED;
      if (ofChosen && failed[item]! + flaky[item]! === 1 && verdictAt(ofChosen, item) === FAILED) kinds |= ONLY_FAILS;
    } else if (passed[item] === 0 && flaky[item] === 0)
      kinds |= bitAt(sameWrong, item) ? ALL_FAIL | SAME_WRONG : ALL_FAIL;
    tally[kinds]!++;
    if (kinds & wanted && items.length < most) items.push(item);
  }
  const countOf = (own: ItemsShown) => tally.reduce((sum, count, kinds) => (kinds & bitOf(own) ? sum + count : sum), 0);
  const counts = ITEM_FILTERS.map((own) => [own, own === 'only-fails' && !ofChosen ? null : countOf(own)]);
  return { items, total: countOf(show), counts: Object.fromEntries(counts) as Items['counts'] };
}

export function summaryOf({ rows, passed, failed, flaky, sameWrong }: Grid, item: number, id: string) {
  return {
    item: id,
    subset: rows.subsetAt(item) || null,
    namesake: rows.namesakes.get(item),
    arms: passed[item]! + failed[item]! + flaky[item]!,
    failed: failed[item]!,
    flaky: flaky[item]!,
    same_wrong: bitAt(sameWrong, item) === 1,
  };
}

export const verdictsOn = ({ columns }: Grid, item: number, arms: readonly number[]): GridItem['verdicts'] =>
  arms.map((arm) => VERDICTS[verdictAt(columns[arm]!.verdicts, item)]!);

/** The arms' indexes, those that fail least first. */
export function strongestFirst({ columns }: Grid): number[] {
  const shareOf = (arm: number) => columns[arm]!.failed / (columns[arm]!.items || 1);
  return [...columns.keys()].sort((a, b) => shareOf(a) - shareOf(b));
}
