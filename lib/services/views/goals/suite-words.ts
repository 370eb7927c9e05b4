/** What a suite's verdict says besides what any ranking's does. */
import { isCounted, measureIn } from '@/lib/services/reading/suites/mean';
import type { SuiteColumn } from '@/lib/services/reading/suites/types';
import {
  columnFormat,
  formatCount,
  formatDifference,
  formatInterval,
  formatPercent,
  listedFew,
  plural,
} from '@/lib/view/format';
import type { DecidedSuite } from './decide-suite';
import type { Suite, SuiteRowView } from './suite-types';

const ROWS_SUMMED_UP = 3;

export const lackingReason = (missing: string[]) =>
  `It has no full result on ${listedFew(missing)}, so it gets no mean.`;

export function compositionOf(counted: readonly SuiteColumn[]): string {
  const datasets = counted.reduce((sum, { parts }) => sum + parts.length, 0);
  const over =
    datasets > counted.length
      ? `${plural(counted.length, 'benchmark')} (${plural(datasets, 'dataset')})`
      : plural(datasets, 'dataset');
  const weighted = counted.every(({ weight }) => weight === counted[0]!.weight) ? 'The' : 'The weighted';
  return `${weighted} mean is over ${over}, each on a scale of 0 to 1.`;
}

/** Why a column is only shown beside the mean, where nobody asked for that. */
export function besideNotes(columns: readonly SuiteColumn[]): string[] {
  const beside = columns.filter(({ toUnit, weight }) => !toUnit && weight > 0);
  if (beside.length === 0) return [];
  const metrics = [...new Set(beside.map(({ parts }) => parts[0]!.reading.id))];
  return [
    `The mean leaves out ${listedFew(beside.map(({ name }) => name))}, for want of a range and a direction for ${listedFew(metrics)}. The definitions can state them.`,
  ];
}

export function suiteNotes({ suite: { columns, rows, absent }, decision }: DecidedSuite): string[] {
  const parts = columns.filter(isCounted).flatMap((column) => column.parts);
  const leader = rows.find(({ label }) => label === decision.leader?.arm.label);
  const bare = leader ? parts.filter((part) => !measureIn(leader, part)!.estimate) : [];
  const judged = parts.filter(({ reading }) => reading.kind === 'llm_judge');
  const names = (own: typeof parts) => listedFew(own.map(({ dataset }) => dataset));
  return [
    absent.length > 0 && `Nothing has a value on ${listedFew(absent)}, and there is no mean over fewer datasets.`,
    bare.length > 0 && bare.length < parts.length && `The leader has no n or standard error on ${names(bare)}.`,
    judged.length > 0 && `The scores on ${names(judged)} are a judge's opinion.`,
    ...besideNotes(columns),
  ].filter((note) => note !== false);
}

type Summed = Pick<Suite, 'systems' | 'columns' | 'reference' | 'baseline'>;

function rowSummary({ label, versus, values }: SuiteRowView, { systems, columns, reference }: Summed): string {
  const { difference, ci, retained, wins, losses, worst, best } = versus!;
  const other = systems.find((row) => row.label === reference)!;
  const signed = (value?: number | null) => formatDifference(value, columnFormat([other.value, difference]));
  const gap = `${signed(difference)}${ci ? `, 95% interval ${formatInterval(ci, signed)}` : ', untested'}`;
  const where = (extreme: { column: string }) => {
    const at = columns.findIndex(({ name }) => name === extreme.column);
    const format = columnFormat([values[at], other.values[at]], columns[at]!.metric.id);
    return `${extreme.column} (${format(values[at])} against ${format(other.values[at])})`;
  };
  const counted = formatCount(columns.filter(({ share }) => share > 0).length);
  return [
    retained === null
      ? `${label} is ${gap} against ${reference}.`
      : `${label} ${retained > 1 ? 'reaches' : 'keeps'} ${formatPercent(retained)} of the mean of ${reference} (${gap}).`,
    `It is ahead on ${formatCount(wins)} of ${counted} and behind on ${formatCount(losses)}.`,
    worst && `It loses most on ${where(worst)}.`,
    best && `It gains most on ${where(best)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Where nothing can be tested, the size of the gaps is all that there is to act on. It ends the headline. */
export function retainedClause({ systems, reference }: Summed, frontRunner: string | null): string {
  const others = systems.filter(({ versus }) => versus?.retained != null);
  if (reference !== frontRunner || others.length === 0) return '';
  const share = (row: SuiteRowView) => formatPercent(row.versus!.retained);
  if (others.length === 1) return ` ${others[0]!.label} keeps ${share(others[0]!)} of its mean.`;
  return ` The others keep from ${share(others.at(-1)!)} to ${share(others[0]!)} of its mean.`;
}

export const summaryOf = (suite: Summed): string[] =>
  suite.systems
    .filter(({ versus }) => versus)
    .slice(0, ROWS_SUMMED_UP)
    .map((row) => rowSummary(row, suite));
