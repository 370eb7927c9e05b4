import type { Reader } from '@/db/executor';
import { SIGNIFICANCE } from '@/lib/domain/decision/significance';
import { resolvePeriod } from '@/lib/domain/periods';
import type { Direction } from '@/lib/domain/records';
import {
  contrastOfMeans,
  isCounted,
  meanOver,
  type Term,
  termsOfColumn,
  termsOfSuite,
} from '@/lib/services/reading/suites/mean';
import type { SuiteColumn, SuiteRow } from '@/lib/services/reading/suites/types';
import { testContrast } from '@/lib/stats/contrast';
import { differenceOf } from '@/lib/stats/pairs';
import { columnFormat, formatDifference, formatInterval, formatPercent, listedFew, pClause } from '@/lib/view/format';
import { changeOf } from '../compare/metric-comparison';
import { differingSentence } from '../goals/differing-words';
import { columnView } from '../goals/suite-view';
import { besideNotes, compositionOf } from '../goals/suite-words';
import type { SystemsQuery } from './query';
import { readSystemSides, settingsOfPair } from './system-sides';
import type { ColumnDifference, DifferenceFigures, SystemsComparison } from './systems-types';

type Pair = [SuiteRow, SuiteRow];

function differenceOver(terms: Term[], pair: Pair, better: Direction | null): DifferenceFigures {
  const [a, b] = [meanOver(terms, pair[0], null)!, meanOver(terms, pair[1], null)!];
  const contrast = a.basis && b.basis && contrastOfMeans(a.basis, b.basis);
  const values = { a: a.value, b: b.value };
  if (!contrast)
    return {
      ...values,
      difference: differenceOf(a.value, b.value),
      ci: null,
      p: null,
      evidence: null,
      verdict: 'untested',
    };
  const { difference, ci, p } = testContrast(contrast);
  const isSame = contrast.evidence === 'paired' && difference === 0 && contrast.se === 0;
  const verdict = isSame ? 'identical' : p > SIGNIFICANCE ? 'inconclusive' : changeOf(difference, better);
  return { ...values, difference, ci, p, evidence: contrast.evidence, verdict };
}

function columnDifferences(columns: SuiteColumn[], pair: Pair): ColumnDifference[] {
  const row = (column: SuiteColumn, whole?: ColumnDifference): ColumnDifference => {
    const [first] = column.parts;
    const view = columnView(columns, column);
    return {
      ...{ ...view, share: whole ? whole.share / whole.datasets.length : view.share },
      ...differenceOver(termsOfColumn(column), pair, first!.reading.better),
      ...{ factor: column.toUnit?.factor ?? null, part_of: whole?.name ?? null },
      tasks: pair.map(({ arms }) => arms.get(first!)!.runs[0].task_id) as [string, string],
    };
  };
  const gain = ({ difference, factor }: ColumnDifference) => (factor === null ? -2 : difference! * factor);
  const byGain = (x: ColumnDifference, y: ColumnDifference) => gain(y) - gain(x);
  return columns
    .map((column) => ({ column, whole: row(column) }))
    .sort((x, y) => byGain(x.whole, y.whole))
    .flatMap(({ column, whole }) => {
      const parts = column.parts.length > 1 ? column.parts : [];
      return [whole, ...parts.map((part) => row({ ...column, name: part.dataset, parts: [part] }, whole)).sort(byGain)];
    });
}

function headline({ a, b, difference, ci, p, verdict, evidence }: DifferenceFigures): string {
  const format = columnFormat([a, b, difference]);
  const signed = (value?: number | null) => formatDifference(value, format);
  const values = `${format(b)} against ${format(a)}${a > 0 ? `, or ${formatPercent(b / a)} of it` : ''}`;
  if (verdict === 'identical') return 'A and B score the same on every item.';
  if (verdict === 'untested')
    return `B's mean is ${values}. That is untested, since some dataset has no usable per-item scores, n or standard error.`;
  const claim = verdict === 'inconclusive' ? 'not shown to differ from A' : `${verdict} than A`;
  const interval = ci ? `, 95% interval ${formatInterval(ci, signed)}` : '';
  return `B is ${claim} on the mean: ${values} (${signed(difference)}${interval}, ${pClause(p!)}, ${evidence}).`;
}

function tally(columns: ColumnDifference[]): string[] {
  const wholes = columns.filter(({ part_of }) => part_of === null);
  const named = (verdict: string) => wholes.filter((own) => own.verdict === verdict).map(({ name }) => name);
  const [better, worse] = [named('better'), named('worse').reverse()];
  return [
    better.length > 0 && `B is significantly better on ${listedFew(better, 5)}.`,
    worse.length > 0 && `B is significantly worse on ${listedFew(worse, 5)}.`,
  ].filter((sentence) => sentence !== false);
}

/** Compares two systems, or two tasks, on every dataset that they share and on their mean over those. */
export async function compareSystems(db: Reader, query: SystemsQuery): Promise<SystemsComparison> {
  const period = resolvePeriod(query);
  const { sides, areTasks, rows, pair, columns: measured, leftOut } = await readSystemSides(db, query, period);
  const [a, b] = sides.map(({ name, system }, at) => ({
    label: areTasks ? `${system} (${name})` : (pair?.[at]?.label ?? name),
    system,
    alternatives: areTasks
      ? []
      : rows.filter((row) => row.system === system && row !== pair?.[at]).map(({ label }) => label),
  }));
  const opening = { period, scope: areTasks ? ('task' as const) : ('arm' as const), a: a!, b: b! };
  if (!pair || measured.length === 0) {
    const reasons = ['A and B have no dataset on which both have a full result by the same test and metric.'];
    return { ...opening, datasets: [], reasons, mean: null, columns: [], settings: [] };
  }
  const terms = termsOfSuite(measured);
  const mean = terms.length > 0 ? differenceOver(terms, pair, 'higher') : null;
  const columns = columnDifferences(measured, pair);
  const { differing, values } = settingsOfPair(...pair);
  const several = [a!, b!].filter((side, at) => side.alternatives.length > 0 && sides[at]!.name === side.system);
  return {
    ...{ ...opening, datasets: measured.flatMap(({ parts }) => parts.map(({ dataset }) => dataset)), mean, columns },
    reasons: [
      (mean ? headline(mean) : 'A and B have no mean to compare.') +
        differingSentence(differing, values[1]!, [values[0]!]),
      ...tally(columns),
      ...(mean ? [compositionOf(measured.filter(isCounted))] : []),
      ...besideNotes(measured),
      ...(leftOut.length > 0 ? [`They do not both have a full result by one test on ${listedFew(leftOut)}.`] : []),
      ...several.map(
        ({ system, label }) => `${system} ran under several settings. This is ${label}, the most like the other side.`,
      ),
    ],
    settings: differing.map((name) => ({ name, a: values[0]![name]!, b: values[1]![name]! })),
  };
}
