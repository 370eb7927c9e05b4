import { csvFile } from '@/lib/view/csv';
import { columnFormat, DASH, formatCount } from '@/lib/view/format';
import type { Breakdown, Group } from './types';

/** A breakdown as text, the header first. */
export function breakdownRows({ by, arms, rows }: Breakdown, metric: string): string[][] {
  const format = columnFormat(
    rows.flatMap(({ cells }) => cells.map((cell) => cell?.value)),
    metric,
  );
  const lines = rows.map(({ name, depth, cells }) => [
    '  '.repeat(depth) + name,
    ...cells.map((cell) => (cell ? `${format(cell.value)} (n ${formatCount(cell.n)})` : DASH)),
  ]);
  return [[by, ...arms], ...lines];
}

/** A row for each arm on each subset or tag value where it is measured. */
export function breakdownCsv(groups: Group[]): string {
  const lines = groups.flatMap(({ dataset, title, metric, breakdown }) =>
    (breakdown?.rows ?? []).flatMap(({ name, depth, cells }) =>
      cells.flatMap((cell, at) => {
        const place = [dataset, title, metric.id, breakdown!.by, name, depth, breakdown!.arms[at]];
        return cell ? [[...place, cell.value, cell.ci?.[0], cell.ci?.[1], cell.n]] : [];
      }),
    ),
  );
  return csvFile('dataset group metric by name depth arm value ci_low ci_high n'.split(' '), lines);
}
