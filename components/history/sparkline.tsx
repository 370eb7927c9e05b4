import { extentOf } from '@/components/charts/interval-bar';
import type { HistorySeries, Point } from '@/lib/services/views/history/types';
import { positionOf } from '@/lib/services/views/history/verdict';

const [WIDTH, HEIGHT] = [160, 24];
const MOST_POINTS = 80;

/** A series with its interval, for a table cell. It needs no script. */
export function Sparkline({ series }: { series: HistorySeries }) {
  const full = series.points.filter(({ partial }) => !partial);
  const stride = Math.ceil(full.length / MOST_POINTS);
  const turns = new Set(series.changes.flatMap(({ from, to }) => [from, to]));
  const points = full.filter(({ task_id }, at) => at % stride === 0 || at === full.length - 1 || turns.has(task_id));
  const [first, last] = extentOf(points.map((point) => positionOf(series, point)));
  if (!(last > first)) return null;
  const [low, high] = extentOf(points.flatMap(({ value, ci }) => ci ?? [value]));
  const at = (point: Point, value: number) =>
    `${Math.round(((positionOf(series, point) - first) / (last - first)) * WIDTH)},${(HEIGHT * (high > low ? (high - value) / (high - low) : 0.5)).toFixed(1)}`;
  const edge = (end: 0 | 1) => points.map((point) => at(point, point.ci?.[end] ?? point.value));
  return (
    <svg role="img" aria-label={series.summary} width={WIDTH} height={HEIGHT} className="-my-1 block overflow-visible">
      <polygon points={[...edge(0), ...edge(1).reverse()].join(' ')} className="fill-series-1/20" />
      <polyline
        points={points.map((point) => at(point, point.value)).join(' ')}
        className="fill-none stroke-series-1"
      />
    </svg>
  );
}
