import { previewOf } from '@/lib/services/reading/samples/page';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { columnFormat, DASH, formatCount, formatDifference, formatInterval, formatP } from '@/lib/view/format';
import type { Text } from '../declare';
import { slicesSentence } from './slices';
import type { Comparison, MetricComparison } from './types';

function metricRow({ id, judged, a, b, difference, ci, p, shared, evidence, verdict }: MetricComparison): string[] {
  const format = columnFormat([a.value, b.value, difference], id);
  const signed = (value?: number | null) => formatDifference(value, format);
  const figures = [
    format(a.value),
    format(b.value),
    signed(difference),
    formatInterval(ci, signed),
    formatP(p),
    formatCount(shared),
    evidence ?? DASH,
  ];
  return [judged ? `${id} (judge's opinion)` : id, ...figures, verdict.replace('_', ' ')];
}

export const metricRows = (metrics: MetricComparison[]) => [
  ['Metric', 'A', 'B', 'B minus A', '95% interval', 'p', 'Shared', 'Evidence', 'Verdict'],
  ...metrics.map(metricRow),
];

export function comparisonText({
  a,
  b,
  dataset,
  datasets,
  reasons,
  metrics,
  slices,
  snapshot_diff,
  set,
}: Comparison): Text {
  const others =
    datasets.length > 1 ? `, one of ${formatCount(datasets.length)} that they share; --dataset chooses` : '';
  const settings = snapshot_diff.map(({ path, a, b }) => [
    path,
    ...[a, b].map((value) => previewOf(value)?.replace(/\s+/g, ' ') ?? DASH),
  ]);
  const section = (rows: string[][]) => (rows.length > 1 ? ['', rows] : []);
  return [
    ...[
      `A: ${a.label}`,
      `B: ${b.label}`,
      ...(dataset === null ? [] : [`Dataset: ${dataset}${others}`]),
      ...narrowingLines(set),
      '',
      ...reasons,
      ...(slices.length > 0 ? [slicesSentence(slices)] : []),
    ],
    ...section(metricRows(metrics)),
    ...section([['Setting', 'A', 'B'], ...settings]),
  ];
}
