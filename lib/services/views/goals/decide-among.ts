/** The decision rule and its sentences, over arms that are measured already: one dataset's, or a suite's rows. */
import type { Reader } from '@/db/executor';
import { decide } from '@/lib/domain/decision/decide';
import { DEFAULT_MIN_COVERAGE, DEFAULT_STRATEGY } from '@/lib/domain/decision/strategies';
import type { ArmFigures, Decision, Rule } from '@/lib/domain/decision/types';
import type { GoalDefinition } from '@/lib/domain/definitions';
import { COST, LATENCY } from '@/lib/domain/metric-id';
import type { MetricReading } from '@/lib/domain/metric-reading';
import { scalesDiffer } from '@/lib/domain/scale';
import type { Systems } from '@/lib/domain/systems';
import type { WeighedAxis } from '@/lib/domain/weighed';
import type { Arm } from '@/lib/services/reading/arms/arms';
import type { SettingChoice } from '@/lib/services/reading/arms/differing';
import type { ArmGroup } from '@/lib/services/reading/arms/groups';
import type { Measure } from '@/lib/services/reading/arms/measure';
import { choiceOf, type Readings } from '@/lib/services/reading/arms/readings';
import { isNarrowed } from '@/lib/services/reading/arms/within';
import { columnFormat } from '@/lib/view/format';
import { ESTIMATE_WORDS } from '@/lib/view/score-text';
import { answer, savingsOf } from './answer';
import type { Wording } from './arm-reason';
import { findBaseline } from './baseline';
import { estimateMark, unpricedSystems } from './costs';
import { differingClause } from './differing-words';
import type { Group, Saving } from './types';

/** What a ranking shows of an arm's figures. */
export type ShownMeasure = Pick<Measure, 'value' | 'n' | 'ci' | 'hits' | 'runs' | 'unaligned'>;

/** The lists follow the group's arms. */
export interface Measured<S, M> {
  group: ArmGroup;
  reading: MetricReading;
  axes: WeighedAxis[];
  measures: M[];
  figures: ArmFigures<S>[];
  contrast: Rule<S>['contrast'];
  settings: { differing: string[]; values: Record<string, string>[]; choices: SettingChoice[] };
}

export interface Decided<S, M = ShownMeasure>
  extends Pick<Group, 'reasons' | 'answer' | 'differing' | 'setting_choices'> {
  group: ArmGroup;
  reading: MetricReading;
  decision: Decision<S>;
  /** Where the figures that the rule was given come from. */
  sources: Map<ArmFigures<S>, { arm: Arm; measure: M; settings: Record<string, string> }>;
  baseline: ArmFigures<S> | null;
  wording: Wording;
  savings: Saving[];
  systems: Systems;
  unpriced: Set<string>;
}

const AXIS_NAMES = new Map([
  [COST, 'cost'],
  [LATENCY, 'latency'],
]);

export async function decideAmong<S, M>(
  db: Reader,
  { group, reading, axes, measures, figures, contrast, settings }: Measured<S, M>,
  goal: GoalDefinition,
  readings: Readings,
): Promise<Decided<S, M>> {
  const baseline =
    goal.baseline === undefined ? null : await findBaseline(db, goal.baseline, group.arms, figures, reading.better);

  const worded = axes.map(({ metric, stat, limit = null }, axis) => {
    const { id: _, better, ...judging } = choiceOf(readings.read(metric, group.runs));
    const limit_value = limit === 'baseline' ? (baseline?.arm?.weighed[axis]?.value ?? null) : limit;
    return {
      metric,
      stat,
      label: `${stat} ${AXIS_NAMES.get(metric) ?? metric}${estimateMark(metric, group.arms, readings)}`,
      better,
      ...judging,
      limit,
      limit_value,
    };
  });
  const floors = { minItems: goal.min_items ?? 0, minCoverage: goal.min_coverage ?? DEFAULT_MIN_COVERAGE };
  const decision = decide(figures, {
    ...floors,
    better: reading.better,
    margin: goal.margin ?? goal.strategy ?? DEFAULT_STRATEGY,
    axes: worded,
    tieBreak: (goal.tie_break ?? [COST, LATENCY])
      .map((metric) => axes.findIndex((axis) => axis.metric === metric))
      .filter((axis) => axis >= 0),
    baseline: baseline?.arm ?? null,
    chosenItems: group.arms.some(({ runs }) => isNarrowed(runs[0])),
    unvalidatedJudge: reading.validated === false,
    contrast,
  });

  const format = columnFormat([decision.margin, ...figures.map(({ value }) => value)], group.metric);
  const wording = { ...floors, decision, metric: choiceOf(reading), format, axes: worded };
  const savings = savingsOf(wording, baseline?.arm ?? null);
  const scaleNotes = worded
    .filter((_, axis) => scalesDiffer(figures.map(({ weighed }) => weighed[axis]!.scale)))
    .map(({ metric }) => `Some arms give ${metric} as a share and some as a percentage, so it has no frontier.`);
  const costNotes = estimateMark(group.metric, group.arms, readings) ? [`A cost marked ≈ is ${ESTIMATE_WORDS}.`] : [];
  const weighsCost = group.metric === COST || axes.some(({ metric }) => metric === COST);
  const said = answer(wording, savings, [
    ...(baseline?.note && group.measured ? [baseline.note] : []),
    ...scaleNotes,
    ...costNotes,
  ]);
  const byLabel = new Map(figures.map(({ label }, at) => [label, settings.values[at]!]));
  const differs = differingClause(decision, settings.differing, (label) => byLabel.get(label)!);
  return {
    ...{ group, reading, decision, wording, savings, differing: settings.differing, setting_choices: settings.choices },
    systems: readings.systems,
    unpriced: new Set(weighsCost ? unpricedSystems(group.arms, readings) : []),
    sources: new Map(
      figures.map((own, at) => [own, { arm: group.arms[at]!, measure: measures[at]!, settings: settings.values[at]! }]),
    ),
    baseline: baseline?.arm ?? null,
    answer: { ...said.answer, claim: said.answer.claim + differs },
    reasons: said.reasons.with(0, said.reasons[0] + differs),
  };
}
