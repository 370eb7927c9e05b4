/** The eligible arms of one decision, and the test of one against another. */
import { type Contrast, marginCeiling, testMargin } from '@/lib/stats/contrast';
import type { Evidence } from '@/lib/stats/evidence';
import { boundsThroughThird } from '@/lib/stats/mean-bound';
import { NO_WORSE_LEVEL, type NoWorseTest } from '@/lib/stats/no-worse';
import type { ArmFigures, Rule, Verdict } from './types';

export interface Field<S> {
  /** The leader, then the others, best first. */
  verdicts: Verdict<S>[];
  rule: Rule<S>;
  better: 'higher' | 'lower';
  sign: 1 | -1;
  margin: number;
  /** One-sided, for each test against the margin. */
  level: number;
  /** Each other arm against the leader. */
  fromLeader: Map<Verdict<S>, Contrast | null>;
  /** Whether B is sure to pass its test against A, from each one's contrast with the leader. */
  follows(toA: Contrast, toB: Contrast): boolean;
  passedNothing(arm: ArmFigures<S>): boolean;
}

/** One arm's claim to be no worse than a rival. */
export interface Claim<S> {
  rival: Verdict<S>;
  contrast: Contrast | null;
  test: NoWorseTest | null;
  holds: boolean;
}

function contrastBetween<S>(rule: Rule<S>, { arm: a }: Verdict<S>, { arm: b }: Verdict<S>): Contrast | null {
  return a.basis && b.basis ? rule.contrast(a.basis, b.basis) : null;
}

export function fieldOf<S>(
  verdicts: Verdict<S>[],
  rule: Rule<S>,
  better: Field<S>['better'],
  margin: number,
): Field<S> {
  const sign = better === 'higher' ? 1 : -1;
  const leader = verdicts[0]!;
  const fromLeader = new Map(verdicts.slice(1).map((other) => [other, contrastBetween(rule, leader, other)]));
  // Only arms that might be recommended share the chance of a wrong recommendation.
  const running = [...fromLeader].filter(([{ arm }, contrast]) => {
    const lead = -sign * (contrast?.difference ?? arm.value! - leader.arm.value!);
    return lead <= margin + 2 * (contrast?.se ?? 0);
  });
  const level = NO_WORSE_LEVEL / Math.max(1, running.length);
  const isZeroWorst = better === 'higher' && verdicts.every(({ arm }) => arm.value! >= 0);
  return {
    ...{ verdicts, rule, better, sign, margin, fromLeader },
    level,
    follows: boundsThroughThird(better, margin, level, rule.minItems),
    passedNothing: (arm) => arm.failedAll === true || (isZeroWorst && arm.value === 0),
  };
}

export function holdsAt<S>(
  { rule, level }: Field<S>,
  contrast: Contrast,
  { p, unseen = 0 }: Omit<NoWorseTest, 'z'>,
): boolean {
  return p !== null && Math.max(p, unseen) <= level && (contrast.n ?? Infinity) >= rule.minItems;
}

const contrastWith = <S>({ rule, fromLeader, verdicts }: Field<S>, own: Verdict<S>, rival: Verdict<S>) =>
  rival === verdicts[0] ? fromLeader.get(own)! : contrastBetween(rule, rival, own);

export function claimAgainst<S>(
  field: Field<S>,
  own: Verdict<S>,
  rival: Verdict<S>,
  contrast = contrastWith(field, own, rival),
): Claim<S> {
  const { better, sign, margin } = field;
  if (contrast) {
    const test = testMargin(contrast, better, margin);
    return { rival, contrast, test, holds: holdsAt(field, contrast, test) };
  }
  // An arm can be shown past a rival that is a value alone, but only by its own evidence and a clear lead.
  const isClear = sign * (own.arm.value! - rival.arm.value!) > margin;
  return { rival, contrast, test: null, holds: isClear && own.arm.basis !== null && rival.arm.basis === null };
}

/** Whether the claim follows from how both stand to the leader, which spares pairing them. */
function followsFromLeader<S>(field: Field<S>, own: Verdict<S>, rival: Verdict<S>): boolean {
  const [toRival, toOwn] = [field.fromLeader.get(rival), field.fromLeader.get(own)];
  return Boolean(toRival && toOwn) && field.follows(toRival!, toOwn!);
}

/** Null where the claim holds, which is mostly seen without the whole test. */
export function failedClaim<S>(field: Field<S>, own: Verdict<S>, rival: Verdict<S>): Claim<S> | null {
  if (followsFromLeader(field, own, rival)) return null;
  const contrast = contrastWith(field, own, rival);
  if (contrast && holdsAt(field, contrast, { p: marginCeiling(contrast, field.better, field.margin) })) return null;
  const claim = claimAgainst(field, own, rival, contrast);
  return claim.holds ? null : claim;
}

/** The weakest evidence among the tests against the leader. */
export function weakestEvidence<S>({ fromLeader }: Field<S>): Evidence | null {
  const kinds = new Set([...fromLeader.values()].map((contrast) => contrast?.evidence));
  return kinds.has('unpaired') ? 'unpaired' : kinds.has('paired') ? 'paired' : null;
}
