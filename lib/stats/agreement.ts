/** How well two raters of the same samples agree. */
import { Z_975 } from './quantiles';
import { type Interval, wilson } from './summary';

/** How many samples have this score from the judge and this one from a person. */
export type Cell = [judge: number, human: number, count: number];

export interface Coefficient {
  value: number;
  ci: Interval;
}

/** Fewer disagreements than this say too little of their own spread, and none at all would claim certainty. */
export const FEW_DISAGREEMENTS = 5;

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
export const sizeOf = (cells: readonly Cell[]) => cells.reduce((total, [, , count]) => total + count, 0);

/** Cohen's kappa, with the interval of Fleiss, Cohen and Everitt. Null where both only ever gave one and the same score. */
export function kappaOf(table: readonly (readonly number[])[]): Coefficient | null {
  const n = sum(table.map(sum));
  const rows = table.map((row) => sum(row) / n);
  const columns = table.map((_, column) => sum(table.map((row) => row[column]!)) / n);
  const chance = sum(rows.map((share, at) => share * columns[at]!));
  if (n === 0 || chance === 1) return null;
  const disagreements = n - sum(table.map((row, at) => row[at]!));
  const value = 1 - disagreements / n / (1 - chance);
  const squares = table.flatMap((row, i) =>
    row.map((count, j) => (count / n) * (Number(i === j) - (columns[i]! + rows[j]!) * (1 - value)) ** 2),
  );
  const spread = Math.max(0, sum(squares) - (value - chance * (1 - value)) ** 2);
  const half = (Z_975 * Math.sqrt(spread / n)) / (1 - chance);
  const cautious = disagreements < FEW_DISAGREEMENTS ? 1 - wilson(disagreements, n)[1] / (1 - chance) : 1;
  return { value, ci: [Math.max(-1, Math.min(value - half, cautious)), Math.min(1, value + half)] };
}

/** Each score's mid-rank as a share, less a half, and the share of the ranks' variance that ties leave. */
function ranksOf(cells: readonly Cell[], side: 0 | 1, n: number) {
  const counts = new Map<number, number>();
  for (const cell of cells) counts.set(cell[side], (counts.get(cell[side]) ?? 0) + cell[2]);
  const ranks = new Map<number, number>();
  let [below, untied] = [0, 1];
  for (const score of Float64Array.from(counts.keys()).sort()) {
    const count = counts.get(score)!;
    ranks.set(score, (below + count / 2) / n - 0.5);
    below += count;
    untied -= (count / n) ** 3;
  }
  return { ranks, untied };
}

/**
 * Spearman's correlation, with Bonett and Wright's interval. Ties tell less than distinct scores, so n is lessened by
 * them. Null where either side gave only one score.
 */
export function rankCorrelationOf(cells: readonly Cell[]): Coefficient | null {
  const n = sizeOf(cells);
  const [judge, human] = [ranksOf(cells, 0, n), ranksOf(cells, 1, n)];
  if (judge.ranks.size < 2 || human.ranks.size < 2) return null;
  const product = sum(cells.map(([a, b, count]) => count * judge.ranks.get(a)! * human.ranks.get(b)!));
  const value = Math.max(-1, Math.min(1, (12 * product) / n / Math.sqrt(judge.untied * human.untied)));
  const telling = n * Math.min(judge.untied, human.untied);
  if (telling <= 3) return { value, ci: [-1, 1] };
  // A perfect correlation is taken to be one sample short of it, which gives its interval a width.
  const centre = Math.atanh(Math.sign(value) * Math.min(Math.abs(value), 1 - 1 / telling));
  const half = Z_975 * Math.sqrt((1 + value ** 2 / 2) / (telling - 3));
  return { value, ci: [Math.min(value, Math.tanh(centre - half)), Math.max(value, Math.tanh(centre + half))] };
}

/** Counts the pairs of scores that are alike. */
export function cellsOf(pairs: Iterable<readonly [judge: number, human: number]>): Cell[] {
  const rows = new Map<number, Map<number, number>>();
  for (const [judge, human] of pairs) {
    const row = rows.get(judge) ?? rows.set(judge, new Map()).get(judge)!;
    row.set(human, (row.get(human) ?? 0) + 1);
  }
  return [...rows].flatMap(([judge, row]) => [...row].map(([human, count]): Cell => [judge, human, count]));
}

/** The scores that either side gave, ascending. */
export const scoresIn = (cells: readonly Cell[]) =>
  [...new Set(cells.flatMap((cell) => cell.slice(0, 2)))].sort((a, b) => a - b);

/** Rows are the judge's classes and columns the person's. */
export function tableOf(cells: readonly Cell[], classes: number, classOf: (score: number) => number): number[][] {
  const table = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  for (const [judge, human, count] of cells) table[classOf(judge)]![classOf(human)]! += count;
  return table;
}
