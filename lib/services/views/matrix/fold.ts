/** The parts of one benchmark as one column. */
import type { Benchmark } from '@/lib/domain/benchmarks';
import { groupBy } from '@/lib/domain/group-by';
import type { Measure } from '@/lib/services/reading/arms/measure';
import { meanOfMeasures } from '@/lib/services/reading/suites/mean';
import { type FilledColumn, isBestAmong } from './columns';
import type { Line } from './lines';
import type { MatrixCell, MatrixColumn } from './types';

/** A column as it is shown, and the groups of arms behind it. */
export interface ShownColumn {
  column: MatrixColumn;
  groups: string[];
  cellOf(line: Line): MatrixCell | null;
}

function plain({ column, cells }: FilledColumn): ShownColumn {
  return {
    column,
    groups: [column.ranking],
    cellOf({ entries }) {
      const entry = entries.get(column.ranking);
      const cell = entry && cells.get(entry.arm);
      return cell ? { ...cell, departs: entry.departs } : null;
    },
  };
}

/** Null unless the line has every part, since a mean over fewer would be another test. */
function meanIn(line: Line, parts: readonly FilledColumn[]): MatrixCell | null {
  const cells = parts.flatMap((part) => plain(part).cellOf(line) ?? []);
  if (cells.length < parts.length) return null;
  const measures = parts.map(({ column, measures }): Measure => measures.get(line.entries.get(column.ranking)!.arm)!);
  return {
    ...cells[0]!,
    ...meanOfMeasures(measures, measures[0]!.range),
    departs: [...new Set(cells.flatMap(({ departs }) => departs))],
    marks: [...new Set(cells.flatMap(({ marks }) => marks))],
    pooled: cells.some(({ pooled }) => pooled),
    partial: cells.some(({ partial }) => partial),
  };
}

function folded(name: string, title: string, parts: FilledColumn[], lines: readonly Line[]): ShownColumn {
  const first = parts[0]!.column;
  const cells = new Map(lines.map((line) => [line, meanIn(line, parts)]));
  const full = [...cells.values()].filter((cell): cell is MatrixCell => cell !== null && !cell.partial);
  const isBest = isBestAmong(full, first.metric.better);
  for (const cell of cells.values()) if (cell) cell.best = !cell.partial && isBest(cell.value);
  return {
    column: {
      ...{ ...first, key: title, dataset: name, title, ranking: title, separate_because: null, has_subsets: true },
      parts: parts.map(({ column }) => column.dataset),
    },
    groups: parts.map(({ column }) => column.ranking),
    cellOf: (line) => cells.get(line) ?? null,
  };
}

/**
 * A benchmark's columns. Its parts fold where they have one metric, each by its main group on that metric, and follow
 * the folded column as its subsets do when it is `expanded`.
 */
export function benchmarkColumns(
  { name, datasets }: Benchmark,
  filled: readonly FilledColumn[],
  lines: readonly Line[],
  expanded: boolean,
): ShownColumn[] {
  if (datasets.length === 1) return filled.map(plain);
  const wholes = filled.filter(({ column }) => column.subset === null);
  const folds = [...groupBy(wholes, ({ column }) => column.metric.id)]
    .map(([metric, own]) => ({
      metric,
      parts: [...groupBy(own, ({ column }) => column.dataset).values()].map(([main]) => main),
    }))
    .filter(({ parts }) => parts.length > 1);
  const inFold = new Set(folds.flatMap(({ parts }) => parts));
  const asSubset = (part: FilledColumn) => plain({ ...part, column: { ...part.column, depth: 1, has_subsets: false } });
  return [
    ...folds.flatMap(({ metric, parts }) => [
      folded(name, folds.length > 1 ? `${name} (${metric})` : name, parts, lines),
      ...(expanded ? parts.map(asSubset) : []),
    ]),
    ...filled.filter((own) => !inFold.has(own)).map(plain),
  ];
}
