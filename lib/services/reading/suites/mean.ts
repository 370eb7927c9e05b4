/** A row's mean over a suite or over one column, and the test of one row against another. */
import { type Contrast, combineContrasts } from '@/lib/stats/contrast';
import { combineEstimates, intervalOf, rescaled, totalItems } from '@/lib/stats/estimate';
import type { Interval } from '@/lib/stats/summary';
import { type Basis, basisOf, contrastOf } from '../arms/evidence';
import type { Cell } from '../arms/measure';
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

export const isCounted = ({ toUnit, weight }: SuiteColumn) => toUnit !== null && weight > 0;

export const termsOfSuite = (columns: readonly SuiteColumn[]): Term[] =>
  columns
    .filter(isCounted)
    .flatMap(({ parts, weight, toUnit }) => parts.map((part) => ({ part, weight: weight / parts.length, ...toUnit! })));

/** A column keeps its metric's own scale. */
export const termsOfColumn = ({ parts }: SuiteColumn): Term[] =>
  parts.map((part) => ({ part, weight: 1, factor: 1, offset: 0 }));

export const measureIn = ({ arms }: SuiteRow, part: SuitePart) => part.measures.get(arms.get(part)!);

/** Null if any of the values is missing: there is no mean over fewer. */
export function weightedMean(
  terms: readonly Term[],
  valueIn: (term: Term) => number | null | undefined,
): number | null {
  let [sum, total] = [0, 0];
  for (const term of terms) {
    const value = valueIn(term) ?? null;
    if (value === null) return null;
    sum += term.weight * (value * term.factor + term.offset);
    total += term.weight;
  }
  return total > 0 ? sum / total : null;
}

export const valueOver = (terms: readonly Term[], row: SuiteRow) =>
  weightedMean(terms, ({ part }) => measureIn(row, part)?.value);

export function meanBasis(terms: readonly Term[], bases: (Basis | null)[]): MeanBasis | null {
  return bases.includes(null) ? null : { terms, bases: bases as Basis[] };
}

/** It has an interval only if each of its datasets has one. `range` bounds that. */
export function meanOver(terms: readonly Term[], row: SuiteRow, range: Interval | null): Mean | null {
  const value = valueOver(terms, row);
  if (value === null) return null;
  const measures = terms.map(({ part }) => measureIn(row, part)!);
  const mean = { value, n: totalItems(measures), basis: meanBasis(terms, measures.map(basisOf)) };
  const scaled = (end: number) => end * terms[0]!.factor + terms[0]!.offset;
  if (terms.length === 1)
    return { ...mean, ci: (measures[0]!.ci?.map(scaled).sort((a, b) => a - b) as Interval) ?? null };
  if (measures.some(({ estimate }) => !estimate)) return { ...mean, ci: null };
  const [low, high] = intervalOf(
    combineEstimates(
      terms.map(({ weight, factor, offset }, at) => ({
        weight,
        estimate: rescaled(measures[at]!.estimate!, factor, offset),
      })),
    ),
  );
  return { ...mean, ci: high > low ? [Math.max(low, range?.[0] ?? low), Math.min(high, range?.[1] ?? high)] : null };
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
  const parts = [];
  for (const [at, { weight, factor }] of a.terms.entries()) {
    const contrast = contrastOf(a.bases[at]!, b.bases[at]!);
    if (!contrast) return null;
    parts.push({ weight, factor, contrast });
  }
  return parts.length === 1 && parts[0]!.factor === 1 ? parts[0]!.contrast : combineContrasts(parts);
}
