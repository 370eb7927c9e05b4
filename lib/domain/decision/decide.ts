import { choose } from './choose';
import { contestLeader } from './contests';
import { doubtAboutLeader } from './doubt';
import { screen } from './eligibility';
import { type Field, fieldOf, weakestEvidence } from './field';
import { bestFirst, byText, isDirected } from './order';
import { STRATEGY_SHARES } from './strategies';
import type { ArmFigures, Decision, Rule, Verdict } from './types';

/** Decides among one group of comparable arms. Their order changes nothing. */
export function decide<S>(arms: readonly ArmFigures<S>[], rule: Rule<S>): Decision<S> {
  const { better } = rule;
  const largestN = arms.reduce((most, { finished, n }) => (finished ? Math.max(most, n ?? 0) : most), 0);
  const ordered = arms.toSorted((a, b) => bestFirst(a.value, b.value, better) || byText(a.label, b.label));
  const eligible: Verdict<S>[] = [];
  const out: Verdict<S>[] = [];
  for (const arm of ordered) {
    const { exclusion, unchecked } = screen(arm, rule, largestN);
    const verdict: Verdict<S> = {
      ...{ arm, rank: null, unchecked, contest: null, shown: false, blocker: null, itemsNeeded: null },
      standing: { status: 'untested', cause: 'no_direction' },
    };
    if (exclusion) out.push({ ...verdict, standing: { status: 'out', ...exclusion } });
    else eligible.push(verdict);
  }
  const undecidable = {
    verdicts: [...eligible, ...out],
    leader: null,
    recommended: null,
    frontRunner: null,
    evidence: null,
    open: null,
    level: null,
    prospect: null,
    margin: null,
    largestN,
  };
  if (eligible.length === 0) return { ...undecidable, withheld: 'all_out' };
  if (!isDirected(better)) return { ...undecidable, withheld: 'no_direction' };

  for (const [index, verdict] of eligible.entries()) {
    const above = eligible[index - 1];
    const isLevel = above && bestFirst(above.arm.value, verdict.arm.value, better) === 0;
    verdict.rank = isLevel ? above.rank : index + 1;
  }
  const leader = leaderOf(eligible, rule);
  leader.standing = { status: 'leader', cause: 'best' };
  const others = eligible.filter((verdict) => verdict !== leader);
  const margin = marginOf(rule, leader.arm.value!, eligible.at(-1)!.arm.value!);
  const field = fieldOf([leader, ...others], rule, better, margin);
  contestLeader(field);

  const ranked = { verdicts: [leader, ...others, ...out], leader, margin, level: field.level, largestN };
  const shown = field.verdicts.filter((verdict) => verdict.shown);
  const withheld = whyWithheld(field, out, shown);
  const recommended = withheld ? null : chooseVerdict(shown, rule);
  const frontRunner = recommended?.verdict ?? leader;
  const undecided = others.filter(({ standing }) => standing.status === 'undecided');
  const widest = withheld && withheld !== 'not_shown' ? null : chooseVerdict([frontRunner, ...undecided], rule);
  const isOpen = shown.length === 0 && (withheld === 'not_shown' || withheld === 'unvalidated_judge');
  return {
    ...{ ...ranked, recommended, frontRunner, withheld },
    evidence: weakestEvidence(field),
    open: isOpen ? doubtAboutLeader(field) : null,
    prospect: widest?.verdict === frontRunner ? null : widest,
  };
}

function whyWithheld<S>(field: Field<S>, out: Verdict<S>[], shown: Verdict<S>[]): Decision<S>['withheld'] {
  const [leader, ...others] = field.verdicts;
  const brokeLimit = ({ standing: { cause } }: Verdict<S>) => cause === 'limit' || cause === 'baseline';
  if (field.rule.chosenItems) return 'chosen_items';
  if (field.passedNothing(leader!.arm)) return 'passed_nothing';
  if (others.length === 0 && !out.some(brokeLimit)) return 'no_rival';
  if (!leader!.arm.basis && shown.length === 0) return 'value_alone';
  if (field.rule.unvalidatedJudge) return 'unvalidated_judge';
  return shown.length > 0 ? null : 'not_shown';
}

const armOf = <S>({ arm }: Verdict<S>) => arm;

function chooseVerdict<S>(pool: readonly Verdict<S>[], rule: Rule<S>) {
  const { arm, ...grounds } = choose(pool.map(armOf), rule);
  return { verdict: pool.find((verdict) => verdict.arm === arm)!, ...grounds };
}

/** Among arms level at the top, one that can be tested leads, and of those the one that the tie-break prefers. */
function leaderOf<S>(eligible: readonly Verdict<S>[], rule: Rule<S>): Verdict<S> {
  const level = eligible.filter(({ rank }) => rank === 1);
  const testable = level.filter(({ arm }) => arm.basis);
  return chooseVerdict(testable.length > 0 ? testable : level, rule).verdict;
}

function marginOf<S>({ margin }: Rule<S>, best: number, worst: number): number {
  return typeof margin === 'number' ? margin : STRATEGY_SHARES[margin] * Math.abs(best === 0 ? worst : best);
}
