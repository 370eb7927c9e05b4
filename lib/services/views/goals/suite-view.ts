import type { ArmFigures, Verdict } from '@/lib/domain/decision/types';
import { choiceOf } from '@/lib/services/reading/arms/readings';
import {
  contrastOfMeans,
  isCounted,
  type MeanBasis,
  missingFrom,
  shareOfMean,
  termsOfColumn,
  valueOver,
} from '@/lib/services/reading/suites/mean';
import { standingOn } from '@/lib/services/reading/suites/standing';
import type { SuiteColumn } from '@/lib/services/reading/suites/types';
import { testContrast } from '@/lib/stats/contrast';
import { differenceOf } from '@/lib/stats/pairs';
import type { DecidedSuite } from './decide-suite';
import { groupView } from './group-view';
import type { Suite, SuiteColumnView, SuiteRowView } from './suite-types';
import { compositionOf, lackingReason, retainedClause, suiteNotes, summaryOf } from './suite-words';

/** The decision has tested every row against the leader already. */
function testAgainst(reference: ArmFigures<MeanBasis>, { arm, contest }: Verdict<MeanBasis>, isLeader: boolean) {
  if (isLeader && contest) return contest;
  const contrast = reference.basis && arm.basis && contrastOfMeans(reference.basis, arm.basis);
  return contrast && testContrast(contrast);
}

export function columnView(columns: readonly SuiteColumn[], column: SuiteColumn): SuiteColumnView {
  const [first] = column.parts;
  return {
    ...{ name: column.name, datasets: column.parts.map((part) => part.dataset), ranking: first!.group.title },
    ...{ metric: choiceOf(first!.reading), range: first!.range, share: shareOfMean(columns, column) },
  };
}

/** A decided suite as pages and JSON show it. */
export function suiteView(decided: DecidedSuite, zone: string): Suite {
  const { suite, decision, baseline } = decided;
  const { dataset, separate_because, framework, revision, scoring, judge, arms, best_over_time, breakdown, ...group } =
    groupView(decided, zone);
  const terms = suite.columns.map(termsOfColumn);
  const rows = new Map(suite.rows.map((row) => [row.label, { row, values: terms.map((own) => valueOver(own, row)) }]));
  const hasBaseline = baseline !== null && baseline.value !== null;
  const reference = hasBaseline ? baseline : (decision.frontRunner?.arm ?? null);

  function versusOf(verdict: Verdict<MeanBasis>): SuiteRowView['versus'] {
    const { value, label } = verdict.arm;
    if (!reference || verdict.arm === reference || value === null) return null;
    const test = testAgainst(reference, verdict, reference === decision.leader?.arm);
    return {
      ...{
        difference: test?.difference ?? differenceOf(reference.value!, value),
        ci: test?.ci ?? null,
        p: test?.p ?? null,
      },
      retained: reference.value! > 0 ? value / reference.value! : null,
      ...standingOn(suite.columns, rows.get(reference.label)!.values, rows.get(label)!.values),
    };
  }

  const systems = arms.map((arm, at): SuiteRowView => {
    const { row, values } = rows.get(arm.label)!;
    const verdict = decision.verdicts[at]!;
    const [missing, versus] = [missingFrom(suite, row), versusOf(verdict)];
    const toBaseline = !hasBaseline
      ? null
      : verdict.arm === baseline
        ? { difference: 0, ci: null, retained: 1 }
        : versus;
    return {
      ...{ ...arm, runs: [...new Set(arm.runs)], missing, values, versus },
      reason: missing.length > 0 ? lackingReason(missing) : arm.reason,
      ...{
        difference: toBaseline?.difference ?? null,
        difference_ci: toBaseline?.ci ?? null,
        retained: toBaseline?.retained ?? null,
      },
    };
  });
  const columns = suite.columns.map((column) => columnView(suite.columns, column));
  const description = compositionOf(suite.columns.filter(isCounted));
  const view = {
    ...{ datasets: [...columns.flatMap((column) => column.datasets), ...suite.absent], ...group, columns, systems },
    ...{ metric: { ...group.metric, description }, reference: reference?.label ?? null },
  };
  const [summary, notes] = [summaryOf(view), suiteNotes(decided)];
  const kept = group.evidence === null ? retainedClause(view, group.front_runner) : '';
  return {
    ...{ ...view, summary },
    answer: { ...group.answer, claim: group.answer.claim + kept, grounds: [...group.answer.grounds, ...notes] },
    reasons: [...group.reasons.with(0, group.reasons[0] + kept), description, ...notes, ...summary],
  };
}
