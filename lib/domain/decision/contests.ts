import { testDifference } from '@/lib/stats/difference';
import { holm } from '@/lib/stats/holm';
import { itemsNeeded } from '@/lib/stats/items-needed';
import { MIN_ITEMS_FOR_TIE, NO_WORSE_LEVEL, testNoWorse } from '@/lib/stats/no-worse';
import { areIdentical } from '@/lib/stats/pairs';
import { SIGNIFICANCE } from './eligibility';
import type { ArmFigures, Contest, Rule, Standing, Verdict } from './types';

export type Outcome = Pick<Verdict<unknown>, 'standing' | 'contest' | 'itemsNeeded'>;

interface Candidate {
  outcome: Outcome;
  contest: Contest;
  zNoWorse: number;
  /** The shared items that a tie needs. */
  fewest: number;
}

/** Tests each of the other arms against the leader, correcting for their number. */
export function contestLeader<S>(
  leader: ArmFigures<S>,
  others: readonly ArmFigures<S>[],
  rule: Rule<S>,
  better: 'higher' | 'lower',
  margin: number,
): Outcome[] {
  const candidates: Candidate[] = [];
  const outcomes = others.map(({ scores }) => {
    if (!scores) return untested('no_scores');
    if (!leader.scores) return untested('no_leader_scores');
    const pairs = rule.pair(leader.scores, scores);
    if (pairs.n === 0) return untested('no_shared_items');
    const noWorse = testNoWorse(pairs, better, margin);
    const partial = pairs.onlyA + pairs.onlyB > 0;
    const contest = { ...testDifference(pairs), shared: pairs.n, partial, pNoWorse: noWorse.p, worse: false };
    const outcome: Outcome = { standing: { status: 'contender', cause: 'identical' }, contest, itemsNeeded: null };
    const fewest = Math.max(rule.minItems, pairs.unit === null ? MIN_ITEMS_FOR_TIE : 0);
    if (!areIdentical(pairs)) candidates.push({ outcome, contest, zNoWorse: noWorse.z, fewest });
    return outcome;
  });
  settle(candidates, better === 'higher' ? 1 : -1);
  return outcomes;
}

export function untested(cause: Extract<Standing, { status: 'untested' }>['cause']): Outcome {
  return { standing: { status: 'untested', cause }, contest: null, itemsNeeded: null };
}

function settle(candidates: readonly Candidate[], sign: number): void {
  const different = holm(candidates.map(({ contest }) => contest.p));
  const noWorse = holm(candidates.map(({ contest }) => contest.pNoWorse ?? 1));
  for (const [index, { outcome, contest, zNoWorse, fewest }] of candidates.entries()) {
    const tooFew = contest.shared < fewest;
    contest.worse = different[index]! <= SIGNIFICANCE && sign * contest.difference < 0;
    if (!tooFew && noWorse[index]! <= NO_WORSE_LEVEL)
      outcome.standing = { status: 'contender', cause: 'within_margin' };
    else if (contest.worse) outcome.standing = { status: 'behind', cause: 'worse' };
    else {
      outcome.standing = { status: 'undecided', cause: tooFew ? 'too_few_items' : 'unsettled' };
      const toTie = Math.max(fewest, itemsNeeded(contest.shared, zNoWorse, NO_WORSE_LEVEL / candidates.length));
      const toPart = itemsNeeded(contest.shared, -sign * contest.z, SIGNIFICANCE / 2 / candidates.length);
      outcome.itemsNeeded = roundedUp(Math.max(contest.shared + 1, Math.min(toTie, toPart)));
    }
  }
}

/** To two digits, since it is an estimate. Null where no number of items would do. */
function roundedUp(count: number): number | null {
  if (count > Number.MAX_SAFE_INTEGER) return null;
  const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / step) * step;
}
