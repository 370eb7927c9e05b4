import { type Contrast, fewestItems, pairsOf, testContrast } from '@/lib/stats/contrast';
import { holm } from '@/lib/stats/holm';
import { itemsNeeded } from '@/lib/stats/items-needed';
import { areIdentical } from '@/lib/stats/pairs';
import { growthToHold, inItems } from './doubt';
import { type Claim, claimAgainst, type Field, failedClaim } from './field';
import { SIGNIFICANCE } from './significance';
import type { Contest, Standing, Verdict } from './types';

/** The first claim that fails, trying the best rivals first. `known` is the one against the leader. */
function failingClaim<S>(field: Field<S>, own: Verdict<S>, known?: Claim<S>): Claim<S> | null {
  if (known && !known.holds) return known;
  for (const rival of field.verdicts) {
    const claim = rival !== own && rival !== known?.rival && failedClaim(field, own, rival);
    if (claim) return claim;
  }
  return null;
}

function contestOf(contrast: Contrast, pNoWorse: number | null, minItems: number): Contest {
  const pairs = pairsOf(contrast);
  return {
    ...testContrast(contrast),
    ...{ evidence: contrast.evidence, clusters: contrast.clusters, pNoWorse, worse: false },
    shared: pairs?.n ?? null,
    partial: pairs !== null && pairs.onlyA + pairs.onlyB > 0,
    identical: pairs !== null && areIdentical(pairs),
    fewest: Math.max(minItems, fewestItems(contrast)),
  };
}

/** Settles which arms are shown, and how each of the others stands to the leader. */
export function contestLeader<S>(field: Field<S>): void {
  const leader = field.verdicts[0]!;
  const failures = new Map<Verdict<S>, Claim<S> | null>();
  for (const own of field.verdicts) {
    const claim = own === leader ? undefined : claimAgainst(field, own, leader);
    if (claim?.contrast) own.contest = contestOf(claim.contrast, claim.test!.p, field.rule.minItems);
    const failing = failingClaim(field, own, claim);
    failures.set(own, failing);
    own.blocker = failing?.rival.arm ?? null;
    own.shown = !failing && !field.passedNothing(own.arm);
  }
  const contests = field.verdicts.flatMap(({ contest }) => (contest && !contest.identical ? contest : []));
  for (const [at, p] of holm(contests.map(({ p }) => p)).entries())
    contests[at]!.worse = p <= SIGNIFICANCE && field.sign * contests[at]!.difference < 0;

  for (const own of field.verdicts.slice(1)) {
    const failing = failures.get(own)!;
    own.standing = standingOf(field, own, failing);
    if (own.standing.status !== 'undecided' || !failing) continue;
    const toPart = itemsNeeded(1, -field.sign * own.contest!.z, SIGNIFICANCE / 2 / Math.max(1, contests.length));
    own.itemsNeeded = inItems(Math.min(growthToHold(field, failing), toPart), field.fromLeader.get(own)!.n);
  }
}

function standingOf<S>(field: Field<S>, { arm, contest, shown }: Verdict<S>, failing: Claim<S> | null): Standing {
  const leader = field.verdicts[0]!;
  if (shown) return { status: 'contender', cause: contest?.identical ? 'identical' : 'within_margin' };
  if (!contest)
    return { status: 'untested', cause: !arm.basis ? 'value_alone' : leader.arm.basis ? 'no_test' : 'leader_alone' };
  if (contest.worse) return { status: 'behind', cause: 'worse' };
  if (!failing) return { status: 'undecided', cause: 'passed_nothing' };
  if (failing.rival !== leader) return { status: 'undecided', cause: 'other_rival' };
  return {
    status: 'undecided',
    cause: (failing.contrast!.n ?? Infinity) < contest.fewest ? 'too_few_items' : 'unsettled',
  };
}
