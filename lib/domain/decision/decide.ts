import { choose } from './choose';
import { contestLeader, untested } from './contests';
import { screen } from './eligibility';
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
    const verdict: Verdict<S> = { arm, rank: null, unchecked, ...untested('no_direction') };
    if (exclusion) out.push({ ...verdict, standing: { status: 'out', ...exclusion } });
    else eligible.push(verdict);
  }
  const undecidable = {
    verdicts: [...eligible, ...out],
    leader: null,
    recommended: null,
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
  const outcomes = contestLeader(leader.arm, others.map(armOf), rule, better, margin);
  for (const [index, verdict] of others.entries()) Object.assign(verdict, outcomes[index]);

  const ranked = { verdicts: [leader, ...others, ...out], leader, prospect: null, margin, largestN };
  if (!leader.arm.scores) return { ...ranked, recommended: null, withheld: 'no_leader_scores' };
  if (rule.unvalidatedJudge) return { ...ranked, recommended: null, withheld: 'unvalidated_judge' };
  const pool = [leader, ...others.filter(({ standing }) => standing.status === 'contender')];
  const widest = chooseVerdict([...pool, ...others.filter(({ standing }) => standing.status === 'undecided')], rule);
  const prospect = widest.verdict.standing.status === 'undecided' ? widest : null;
  return { ...ranked, recommended: chooseVerdict(pool, rule), prospect, withheld: null };
}

const armOf = <S>({ arm }: Verdict<S>) => arm;

function chooseVerdict<S>(pool: readonly Verdict<S>[], rule: Rule<S>) {
  const { arm, ...grounds } = choose(pool.map(armOf), rule);
  return { verdict: pool.find((verdict) => verdict.arm === arm)!, ...grounds };
}

/** Among arms level at the top, one that can be tested leads, and of those the one that the tie-break prefers. */
function leaderOf<S>(eligible: readonly Verdict<S>[], rule: Rule<S>): Verdict<S> {
  const level = eligible.filter(({ rank }) => rank === 1);
  const testable = level.filter(({ arm }) => arm.scores);
  return chooseVerdict(testable.length > 0 ? testable : level, rule).verdict;
}

function marginOf<S>({ margin }: Rule<S>, best: number, worst: number): number {
  return typeof margin === 'number' ? margin : STRATEGY_SHARES[margin] * Math.abs(best === 0 ? worst : best);
}
