import { csvFile } from '@/lib/view/csv';
import { columnFormat, DASH, formatCount, formatDifference, formatInterval, formatPercent } from '@/lib/view/format';
import { marking } from '@/lib/view/score-text';
import type { Text } from '../declare';
import { roleOf } from './ranking-blocks';
import type { Suite } from './suite-types';

/** A table of columns by rows stays readable with this many rows across. */
export const ROWS_ACROSS = 6;

/** The reference, then the best of the others. */
export const rowsAcross = ({ systems, reference }: Suite) =>
  systems.toSorted((a, b) => Number(b.label === reference) - Number(a.label === reference)).slice(0, ROWS_ACROSS);

export function rankingTable(suite: Suite): string[][] {
  const { systems, axes } = suite;
  const format = columnFormat(systems.map(({ value }) => value));
  const signed = (value?: number | null) => formatDifference(value, format);
  const formats = axes.map(({ metric }, at) =>
    columnFormat(
      systems.map(({ weighed }) => weighed[at]),
      metric,
    ),
  );
  const against = suite.reference === suite.baseline ? 'baseline' : 'front-runner';
  return [
    [
      'Rank',
      'System',
      'Mean',
      '95% interval',
      `Against the ${against}`,
      'Retained',
      'Wins',
      'Losses',
      'Worst',
      ...axes.map(({ label }) => label),
      'Status',
    ],
    ...systems.map(({ versus, ...row }) => [
      ...[formatCount(row.rank), row.label, format(row.value), formatInterval(row.ci, format)],
      signed(versus?.difference) + (versus?.ci ? ` ${formatInterval(versus.ci, signed)}` : ''),
      ...[formatPercent(versus?.retained), formatCount(versus?.wins), formatCount(versus?.losses)],
      versus?.worst ? `${versus.worst.column} ${signed(versus.worst.difference)}` : DASH,
      ...row.weighed.map((value, at) => marking(formats[at]!, axes[at]!.metric, row)(value)),
      row.status === 'out' ? `out: ${row.reason}` : roleOf(row, suite).join(', '),
    ]),
  ];
}

export function columnTable(suite: Suite, short = (label: string) => label): string[][] {
  const shown = rowsAcross(suite);
  return [
    ['Dataset', 'Metric', 'Share of the mean', ...shown.map(({ label }) => short(label))],
    ...suite.columns.map(({ name, metric, share }, at) => {
      const values = shown.map((row) => row.values[at]);
      return [name, metric.id, formatPercent(share), ...values.map(columnFormat(values, metric.id))];
    }),
  ];
}

export const suiteText = (suite: Suite): Text => [...suite.reasons, '', rankingTable(suite), '', columnTable(suite)];

/** Every row and column, at full precision. */
export function suiteCsv({ systems, columns, axes, differing, reference, recommended, front_runner }: Suite): string {
  const header = [
    ...'rank label system mean ci_low ci_high n status verdict recommended front_runner evidence'.split(' '),
    ...'against difference difference_low difference_high retained wins losses worst missing reason'.split(' '),
    ...axes.map(({ metric, stat, label }) => `${metric} (${stat})${label.match(/ \(.*estimated\)$/) ?? ''}`),
    ...differing.map((name) => `setting ${name}`),
    ...columns.map(({ name, metric }) => `${name} (${metric.id})`),
  ];
  const rows = systems.map(({ versus, ...row }) => [
    ...[row.rank, row.label, row.system, row.value, row.ci?.[0], row.ci?.[1], row.n, row.status],
    ...[recommended === null ? 'open' : 'settled', row.label === recommended, row.label === front_runner, row.evidence],
    ...[
      reference,
      versus?.difference,
      versus?.ci?.[0],
      versus?.ci?.[1],
      versus?.retained,
      versus?.wins,
      versus?.losses,
    ],
    ...[versus?.worst?.column, row.missing.join('; '), row.reason, ...row.weighed],
    ...differing.map((name) => row.settings[name]),
    ...row.values,
  ]);
  return csvFile(header, rows);
}
