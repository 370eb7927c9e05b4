/** What an open verdict can still say: who is not ruled out, what is at stake and what would settle it. */
import { bisect } from '@/lib/stats/bisect';
import { fewestItems, testMargin } from '@/lib/stats/contrast';
import { itemsNeeded } from '@/lib/stats/items-needed';
import { type Claim, claimAgainst, type Field, holdsAt } from './field';
import type { Doubt } from './types';

const DOUBLINGS = 40;
const HALVINGS = 14;

/** How many times as many items would make a claim hold. Infinite where none would. */
export function growthToHold<S>({ level, rule }: Field<S>, { contrast, test }: Claim<S>): number {
  if (!contrast) return Infinity;
  const fewest = Math.max(rule.minItems, fewestItems(contrast));
  const toShowCollapse = Math.log(level) / Math.log(test!.unseen ?? 0);
  return Math.max(itemsNeeded(1, test!.z, level), toShowCollapse, fewest / (contrast.n ?? Infinity));
}

/** To two digits, since it is an estimate. Null where no number would do. */
function roundedUp(count: number): number | null {
  if (count > Number.MAX_SAFE_INTEGER) return null;
  const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / step - 1e-9) * step;
}

export function inItems(growth: number, n: number | null): number | null {
  return n === null ? null : roundedUp(Math.max(n + 1, n * growth));
}

/** The least margin at which all of these claims would hold. The weakest come first, so that few need a search. */
function leastMargin<S>(field: Field<S>, claims: readonly Claim<S>[]): number | null {
  if (claims.some(({ test }) => test?.p == null)) return null;
  let least = field.margin;
  for (const { contrast } of claims.toSorted((a, b) => a.test!.z - b.test!.z)) {
    const holds = (margin: number) => holdsAt(field, contrast!, testMargin(contrast!, field.better, margin));
    if (holds(least)) continue;
    let step = Math.max(least, contrast!.se, contrast!.fragility);
    for (let tries = 0; !holds(least + step); tries++) {
      if (tries === DOUBLINGS) return null;
      step *= 2;
    }
    least = bisect(least, least + step, holds, HALVINGS);
  }
  return least;
}

export function doubtAboutLeader<S>(field: Field<S>): Doubt<S> {
  const [leader, ...others] = field.verdicts;
  const failing = others.map((rival) => claimAgainst(field, leader!, rival)).filter(({ holds }) => !holds);
  const growths = failing.map((claim) => growthToHold(field, claim));
  const items = failing.map(({ contrast }, at) => inItems(growths[at]!, contrast?.n ?? null));
  const largest = (counts: number[]) => counts.reduce((most, count) => Math.max(most, count), 1);
  return {
    rivals: failing.map(({ rival }) => rival),
    atStake: leastMargin(field, failing),
    growth: roundedUp(largest(growths)),
    itemsNeeded: items.includes(null) ? null : largest(items as number[]),
  };
}
