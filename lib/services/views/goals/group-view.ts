import { brokenSentence } from '@/lib/domain/broken';
import { bestFirst, isDirected, paretoFrontier } from '@/lib/domain/decision/order';
import type { Decision, Verdict } from '@/lib/domain/decision/types';
import { dayOf } from '@/lib/domain/periods';
import type { Direction } from '@/lib/domain/records';
import { marksOf } from '@/lib/domain/run-marks';
import { scalesDiffer } from '@/lib/domain/scale';
import { familyOf } from '@/lib/domain/systems';
import { EVIDENCE, type Evidence } from '@/lib/stats/evidence';
import type { Interval } from '@/lib/stats/summary';
import { armReason, UNALIGNED_REPEATS } from './arm-reason';
import { hasEstimatedCost } from './costs';
import type { Decided } from './decide-among';
import type { Axis, Group, RankingRow } from './types';

function evidenceOf<S>(verdict: Verdict<S>, { leader, verdicts }: Decision<S>): Evidence | null {
  if (verdict !== leader) return verdict.contest?.evidence ?? null;
  return EVIDENCE.find((kind) => verdicts.some(({ contest }) => contest?.evidence === kind)) ?? null;
}

/** The verdict, as a group and its summary in a list both give it. */
export function verdictOf({ leader, recommended, frontRunner, evidence, open }: Decision<unknown>) {
  return {
    leader: leader?.arm.label ?? null,
    recommended: recommended?.verdict.arm.label ?? null,
    front_runner: frontRunner?.arm.label ?? null,
    evidence,
    open: open && {
      not_ruled_out: open.rivals.map(({ arm }) => arm.label),
      at_stake: open.atStake,
      items_needed: open.itemsNeeded,
      times_the_items: open.growth,
    },
  };
}

function rankedArm<S>(
  verdict: Verdict<S>,
  { sources, decision, wording, systems }: Decided<S>,
  axes: number[],
): RankingRow {
  const { arm, measure, settings } = sources.get(verdict.arm)!;
  const { weighed } = verdict.arm;
  const { contest } = verdict;
  const runs = measure.runs.length > 0 ? measure.runs : arm.runs;
  const broken = brokenSentence(runs);
  return {
    label: arm.label,
    system: runs[0]!.system,
    family: familyOf(systems, runs[0]!.system),
    task_id: runs[0]!.task_id,
    runs: runs.map((run) => run.task_id),
    runs_left_out: arm.leftOut + arm.runs.length - runs.length,
    runs_before_change: arm.beforeChange?.map((run) => run.task_id) ?? [],
    measured_at: runs[0]!.started_at,
    rank: verdict.rank,
    value: measure.value,
    n: measure.n,
    ci: measure.ci,
    hits: measure.hits,
    coverage: measure.n === null || decision.largestN === 0 ? null : Math.min(1, measure.n / decision.largestN),
    status: verdict.standing.status,
    evidence: evidenceOf(verdict, decision),
    reason:
      (broken ? `${broken} ` : '') + armReason(verdict, wording) + (measure.unaligned ? ` ${UNALIGNED_REPEATS}` : ''),
    shared: contest?.shared ?? null,
    difference: contest?.difference ?? null,
    difference_ci: contest?.ci ?? null,
    p: contest?.p ?? null,
    p_noninferior: contest?.pNoWorse ?? null,
    items_needed: verdict.itemsNeeded,
    weighed: axes.map((axis) => weighed[axis]!.value),
    cost_estimated: hasEstimatedCost(arm),
    marks: marksOf(arm.runs),
    broken: runs.flatMap(({ task_id, broken }) => (broken ? { task_id, cause: broken } : [])),
    settings,
  };
}

function frontierOf(ranked: readonly RankingRow[], column: number, x: Direction | null, y: Direction | null): string[] {
  if (!isDirected(x) || !isDirected(y)) return [];
  const points = ranked.flatMap(({ label, value, weighed }) =>
    weighed[column] === null ? [] : { label, x: weighed[column]!, y: value! },
  );
  return paretoFrontier(points, { x, y }).map(({ label }) => label);
}

function bestOverTime(ranked: readonly RankingRow[], better: Direction | null, zone: string): Group['best_over_time'] {
  const byDay = new Map<string, Group['best_over_time'][number]>();
  let best: number | null = null;
  for (const { label, value, measured_at } of ranked.toSorted((a, b) => a.measured_at - b.measured_at)) {
    if (bestFirst(value, best, better) >= 0) continue;
    best = value!;
    const day = dayOf(measured_at, zone);
    byDay.set(day, { day, value: best, label });
  }
  return [...byDay.values()];
}

function marginBand<S>({ decision: { leader, margin }, reading }: Decided<S>): Interval | null {
  if (!leader) return null;
  const best = leader.arm.value!;
  return reading.better === 'lower' ? [best, best + margin!] : [best - margin!, best];
}

/** A decided group as pages and JSON show it. An axis that has no limit and that no arm records is left out. */
export function groupView<S>(decided: Decided<S>, zone: string): Group {
  const { group, reading, decision, wording, baseline, reasons, answer, savings, differing, setting_choices } = decided;
  const isRecorded = (axis: number) => decision.verdicts.some(({ arm }) => arm.weighed[axis]!.value !== null);
  const shown = [...wording.axes.keys()].filter((axis) => wording.axes[axis]!.limit !== null || isRecorded(axis));
  const arms = decision.verdicts.map((verdict) => rankedArm(verdict, decided, shown));
  const ranked = arms.filter(({ rank }) => rank !== null);
  const axes = shown.map((axis, column): Axis => {
    const stated = wording.axes[axis]!;
    const isOneScale = !scalesDiffer(decision.verdicts.map(({ arm }) => arm.weighed[axis]!.scale));
    return { ...stated, frontier: isOneScale ? frontierOf(ranked, column, stated.better, reading.better) : [] };
  });
  return {
    dataset: group.dataset,
    title: group.title,
    separate_because: group.separateBecause,
    framework: group.framework,
    revision: group.revision,
    scoring: group.scoring,
    judge: reading.validated === null || !group.measured ? null : { model: group.judge, validated: reading.validated },
    metric: { ...wording.metric, description: reading.description },
    ...verdictOf(decision),
    baseline: baseline?.label ?? null,
    margin: decision.margin,
    margin_band: marginBand(decided),
    ...{ reasons, answer, savings, axes, arms, differing, setting_choices },
    best_over_time: bestOverTime(ranked, reading.better, zone),
    unpriced: [...new Set(arms.map(({ system }) => system))].filter((system) => decided.unpriced.has(system)),
    breakdown: null,
  };
}
