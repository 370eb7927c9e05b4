import { groupBy } from '@/lib/domain/group-by';
import { marksOf, NOT_COMPARABLE } from '@/lib/domain/run-marks';
import type { Report } from '@/lib/services/reading/report/types';
import { columnFormat, DASH, formatCount, formatInterval, formatPercent } from '@/lib/view/format';
import { validationClause } from '@/lib/view/validation-text';

/** A report as plain cells and sentences, for the terminal and for Markdown. Each table starts with its header. */
export interface ReportSummary {
  facts: [string, string][];
  coverage: string[][];
  metrics: string[][];
  notes: string[];
}

const NOT_RECORDED = 'not recorded';

function factsOf(report: Report): [string, string][] {
  const { model, model_revision, framework, framework_version } = report.snapshot;
  const standing = [
    report.stalled && 'stalled',
    report.archived && 'archived',
    report.superseded_by && `superseded by ${report.superseded_by}`,
  ];
  const facts: [string, string | null][] = [
    ['Report', report.report_id],
    ['Status', [report.status, ...standing].filter(Boolean).join(', ')],
    ['Started', report.started_at],
    ['Model', model ?? NOT_RECORDED],
    ['Model revision', model_revision ?? NOT_RECORDED],
    ['Framework', [framework, framework_version].filter(Boolean).join(' ') || NOT_RECORDED],
    ['Scoring', report.scoring || null],
    ['Rescore of', report.rescore_of],
    ['Digest', report.digest],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== null);
}

function notesOf({ status, coverage, metrics, judge, notes }: Report): string[] {
  const judges = judge?.panel ?? (judge ? [judge] : []);
  const cutDown = coverage.filter((row) => marksOf([row]).length > 0).map((row) => row.dataset);
  const noted = groupBy(
    metrics.filter(({ note }) => note),
    ({ note }) => note,
  );
  return [
    ...(status === 'running' ? ['The task is still running, so every figure is provisional.'] : []),
    ...(cutDown.length > 0 ? [`${NOT_COMPARABLE} (a limited run or a custom prompt): ${cutDown.join(', ')}.`] : []),
    ...judges.map(
      ({ model, parse_success_rate, ...judge }) =>
        `Judge ${model ?? NOT_RECORDED}: ${validationClause(judge)}; verdicts parsed: ${formatPercent(parse_success_rate)}.`,
    ),
    ...[...noted].map(([note, own]) => {
      const names = own.map(({ id, dataset }) => `${id} on ${dataset}`);
      return `${names.length > 3 ? `${names.length} metrics` : names.join(', ')}: ${note}`;
    }),
    ...notes,
  ];
}

export function summariseReport(report: Report): ReportSummary {
  const coverage = report.coverage.map(({ dataset, total, planned, recorded, errored }) => [
    dataset,
    ...[total, planned, recorded, errored].map(formatCount),
  ]);
  const metrics = report.metrics
    .filter(({ subset }) => subset === null)
    .map(({ id, dataset, kind, direction, value, n, ci, value_errors_as_wrong = null }) => {
      const format = columnFormat([value], id);
      const withErrors =
        value_errors_as_wrong === null ? '' : ` (${format(value_errors_as_wrong)} with errors as wrong)`;
      const label = kind === 'llm_judge' ? `${id} (a judge's opinion)` : id;
      return [
        dataset,
        label,
        format(value) + withErrors,
        formatInterval(ci, format),
        formatCount(n),
        direction ?? DASH,
      ];
    });
  return {
    facts: factsOf(report),
    coverage: [['dataset', 'total', 'planned', 'recorded', 'errored'], ...coverage],
    metrics: [['dataset', 'metric', 'value', '95% interval', 'n', 'better'], ...metrics],
    notes: notesOf(report),
  };
}
