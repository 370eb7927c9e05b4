/** Columns that say something about another: why a score was given, or how sure a value is. */
import type { ReportedValue } from '@/lib/domain/records';
import type { Column } from './columns';
import { soundsLikeMetric } from './names';

const EXPLANATION = /^(?:(.+)[_.])?(explanation|rationale|justification|reason|reasoning|critique|feedback)$/;
const SPENDING = /latency|cost|tokens|duration|_ms$/;
const ERROR_NAMES = 'stderr|std_err|std_error|standard_error|sem?';
const STATISTIC = new RegExp(`^(?:(.+)[_.])?(?:(${ERROR_NAMES})|n)$`);

export const namesStatistic = (name: string) => STATISTIC.test(name);

const onlyOne = <Value>(values: Value[]) => (values.length === 1 ? values[0] : undefined);

const initialsOf = (name: string) => name.replace(/([^_])[^_]*_?/g, '$1');

/** The metric whose scores a column explains, where its name leaves no doubt: `judge_reason` beside `judge_score`. */
export function explainedBy(name: string, metrics: string[]): string | undefined {
  const [, subject, word] = EXPLANATION.exec(name) ?? [];
  if (subject !== undefined) {
    const akin = metrics.filter(
      (metric) => /^[_.]/.test(metric.slice(subject.length)) && metric.startsWith(subject) && soundsLikeMetric(metric),
    );
    return metrics.includes(subject) ? subject : onlyOne(akin.filter((metric) => !SPENDING.test(metric)));
  }
  // Reasoning that is nobody's in particular is the model's.
  if (!word || word === 'reasoning') return undefined;
  const qualities = metrics.filter((metric) => !SPENDING.test(metric));
  return onlyOne(qualities) ?? onlyOne(qualities.filter((metric) => /judge|grade/.test(metric)));
}

/** A summary row's values, each with the standard error and the count that stand beside it. */
export function reportedValues(
  scores: Record<string, number | null>,
  n: number | null,
  columns: Column[],
): Omit<ReportedValue, 'subset'>[] {
  const metrics = columns.filter(({ use }) => use === 'metric' || use === 'empty');
  const names = new Set([...metrics.map(({ name }) => name), ...Object.keys(scores)]);
  const plain = metrics.filter(({ use, name }) => use === 'metric' && !STATISTIC.test(name) && !SPENDING.test(name));
  const values = new Map(Object.entries(scores).map(([metric, value]) => [metric, { metric, value, n }]));
  for (const [name, figure] of Object.entries(scores)) {
    const match = STATISTIC.exec(name);
    if (!match || figure === null || figure < 0 || metrics.some((column) => column.name === name && column.isMapped))
      continue;
    const [, stated, isError] = match;
    const before = metrics[metrics.findIndex((column) => column.name === name) - 1];
    // A bare error belongs to the first value if it follows that one, and `lc_stderr` to `length_controlled_win_rate`.
    const isBeside = before && isError && (stated ? initialsOf(before.name).startsWith(stated) : before === plain[0]);
    const subject = isBeside && !names.has(stated!) ? before.name : (stated ?? onlyOne(plain)?.name);
    if (subject === undefined || !names.has(subject) || !(isError || Number.isInteger(figure))) continue;
    values.delete(name);
    Object.assign(values.get(subject) ?? {}, isError ? { stderr: figure } : { n: figure });
  }
  return [...values.values()];
}
