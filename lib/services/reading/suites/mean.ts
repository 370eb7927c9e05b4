/** A row's mean over a suite or over one column, and the test of one row against another. */
import { within } from '@/lib/domain/range';
import { type Contrast, type ContrastPart, combineContrasts } from '@/lib/stats/contrast';
import { combineEstimates, intervalOf, rescaled, totalItems } from '@/lib/stats/estimate';
import type { Interval } from '@/lib/stats/summary';
import { type Basis, basisOf, commonSide, contrastOf } from '../arms/evidence';
import type { Cell, Measure } from '../arms/measure';
import type { MeasuredSuite, SuiteColumn, SuitePart, SuiteRow } from './types';

/** One dataset's share in a mean, which takes `factor` times its value plus `offset`. */
export interface Term {
  part: SuitePart;
  weight: number;
  factor: number;
  offset: number;
}

/** What a mean can be tested by. Two that meet have the same terms. */
export interface MeanBasis {
  terms: readonly Term[];
  bases: Basis[];
}

export type Mean = Cell & { basis: MeanBasis | null };

/** Stands where a ranking has its metric's id. */
export const SUITE_MEAN = 'the suite';

export const isCounted = ({ toUnit, weight }: SuiteColumn) => toUnit !== null && weight > 0;

export const termsOfSuite = (columns: readonly SuiteColumn[]): Term[] =>
  columns
    .filter(isCounted)
    .flatMap(({ parts, weight, toUnit }) => parts.map((part) => ({ part, weight: weight / parts.length, ...toUnit! })));

export function shareOfMean(columns: readonly SuiteColumn[], column: SuiteColumn): number {
  return isCounted(column) ? column.weight / columns.filter(isCounted).reduce((sum, { weight }) => sum + weight, 0) : 0;
}

/** A column keeps its metric's own scale. */
export const termsOfColumn = ({ parts }: SuiteColumn): Term[] => parts.map((part) => ({ part, ...PLAIN }));

export const measureIn = ({ arms }: SuiteRow, part: SuitePart) => part.measures.get(arms.get(part)!);

type Weighting = Omit<Term, 'part'>;

const PLAIN: Weighting = { weight: 1, factor: 1, offset: 0 };

/** Null if any of the values is missing: there is no mean over fewer. */
export function weightedMean(
  terms: readonly Weighting[],
  values: readonly (number | null | undefined)[],
): number | null {
  let [sum, total] = [0, 0];
  for (let at = 0; at < terms.length; at++) {
    const { weight, factor, offset } = terms[at]!;
    const value = values[at] ?? null;
    if (value === null) return null;
    sum += weight * (value * factor + offset);
    total += weight;
  }
  return total > 0 ? sum / total : null;
}

export const valueOver = (terms: readonly Term[], row: SuiteRow) =>
  weightedMean(
    terms,
    terms.map(({ part }) => measureIn(row, part)?.value),
  );

export function meanBasis(terms: readonly Term[], bases: (Basis | null)[]): MeanBasis | null {
  return bases.includes(null) ? null : { terms, bases: bases as Basis[] };
}

/** Variances add with squared weights, so there is an interval only if each value has one. */
function intervalOfMean(measures: readonly Measure[], terms: readonly Weighting[]): Interval | null {
  if (terms.length === 1) {
    const ends = measures[0]!.ci?.map((end) => end * terms[0]!.factor + terms[0]!.offset);
    return ends ? [Math.min(...ends), Math.max(...ends)] : null;
  }
  if (measures.some(({ estimate }) => !estimate)) return null;
  const mean = combineEstimates(
    terms.map(({ weight, factor, offset }, at) => ({
      weight,
      estimate: rescaled(measures[at]!.estimate!, factor, offset),
    })),
  );
  return mean.se > 0 ? intervalOf(mean) : null;
}

/** The mean of values on different datasets, by default with equal weights. */
export function meanOfMeasures(
  measures: readonly Measure[],
  range: Interval | null,
  terms: readonly Weighting[] = measures.map(() => PLAIN),
): Cell {
  const ci = intervalOfMean(measures, terms);
  return {
    value: weightedMean(
      terms,
      measures.map(({ value }) => value),
    )!,
    n: totalItems(measures),
    ci: within(ci, range),
  };
}

/** Null for a row that lacks one of the datasets. */
export function meanOver(terms: readonly Term[], row: SuiteRow, range: Interval | null): Mean | null {
  const measures = terms.map(({ part }) => measureIn(row, part)).filter((own) => own !== undefined);
  if (measures.length === 0 || measures.length < terms.length) return null;
  return { ...meanOfMeasures(measures, range, terms), basis: meanBasis(terms, measures.map(basisOf)) };
}

/** The means of a suite's rows, from 0 to 1, in their order. Null for a row that lacks a dataset. */
export function suiteMeans({ columns, rows, absent }: MeasuredSuite): (Mean | null)[] {
  const terms = termsOfSuite(columns);
  return rows.map((row) => (absent.length > 0 ? null : meanOver(terms, row, [0, 1])));
}

/** The datasets that keep a row from having a mean. */
export function missingFrom({ columns, absent }: MeasuredSuite, row: SuiteRow): string[] {
  const lacking = columns.filter(isCounted).flatMap(({ parts }) => parts.filter((part) => !row.arms.has(part)));
  return [...lacking.map(({ dataset }) => dataset), ...absent];
}

/** B against A, paired within each dataset that allows it. Null where some dataset allows no test. */
export function contrastOfMeans(a: MeanBasis, b: MeanBasis): Contrast | null {
  const parts: ContrastPart[] = [];
  for (let at = 0; at < a.terms.length; at++) {
    const { weight, factor } = a.terms[at]!;
    const contrast = contrastOf(a.bases[at]!, b.bases[at]!);
    if (!contrast) return null;
    parts.push({ weight, factor, contrast, side: commonSide(b.bases[at]!) });
  }
  return parts.length === 1 && parts[0]!.factor === 1 ? parts[0]!.contrast : combineContrasts(parts);
}
