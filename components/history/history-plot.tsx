import { Area, CartesianGrid, ComposedChart, Line, ReferenceDot, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { useNavigate } from '@/components/address/navigation';
import { AXIS, CHART, fitted, GRID, TOOLTIP, tickFormat } from '@/components/charts/theme';
import { TooltipCard } from '@/components/charts/tooltip-card';
import { groupBy } from '@/lib/domain/group-by';
import type { HistorySeries, Point } from '@/lib/services/views/history/types';
import { formatOf, placeOf, pointOf, positionOf } from '@/lib/services/views/history/verdict';
import { formatInterval, listedFew } from '@/lib/view/format';
import { taskHref } from '@/lib/view/links';

export interface Drawn {
  series: HistorySeries;
  name: string;
  colour: string;
}

/** With more points than this, dots would hide the line. */
const MOST_DOTS = 120;
const MOST_SETTING_MARKS = 40;
const DAY = 86_400_000;
const NOTE = { fontSize: 11, position: 'top' } as const;

/** A row holds at most one point of each series, so runs that share a place take a row each. */
function rowsOf(drawn: readonly Drawn[]) {
  const placed = drawn.flatMap(({ series }, line) =>
    [...groupBy(series.points, (point) => positionOf(series, point))].flatMap(([x, points]) =>
      points.map((point, turn) => ({ x, turn, line, point })),
    ),
  );
  return [...groupBy(placed, ({ x, turn }) => `${x} ${turn}`).values()]
    .sort(([a], [b]) => a.x - b.x || a.turn - b.turn)
    .map((own) => ({ x: own[0].x, points: new Map(own.map(({ line, point }) => [line, point])) }));
}
type Row = ReturnType<typeof rowsOf>[number];

function timeTicks(span: number, timeZone: string) {
  const parts: Intl.DateTimeFormatOptions =
    span > 300 * DAY
      ? { month: 'short', year: 'numeric' }
      : {
          month: 'short',
          day: 'numeric',
          ...(span < 5 * DAY && { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }),
        };
  return new Intl.DateTimeFormat('en-US', { timeZone, ...parts }).format;
}

function marksOf({ series, colour }: Drawn, line: number) {
  const at = (task: string) => positionOf(series, pointOf(series, task));
  const best = series.peak && pointOf(series, series.peak.best);
  const changed = series.points.filter((point) => point.changed.length > 0).slice(-MOST_SETTING_MARKS);
  return [
    ...changed.map(({ task_id }) => (
      <ReferenceLine
        key={`${line} setting ${task_id}`}
        x={at(task_id)}
        stroke="var(--color-muted)"
        strokeDasharray="2 3"
      />
    )),
    ...series.changes.map(({ to, worse, difference }) => {
      const stroke = `var(--color-${worse === null ? 'muted' : worse ? 'bad' : 'good'})`;
      const label = { ...NOTE, value: difference < 0 ? '▼' : '▲', fill: stroke };
      return <ReferenceLine key={`${line} change ${to}`} x={at(to)} stroke={stroke} label={label} />;
    }),
    best && (
      <ReferenceDot
        key={`${line} best`}
        {...{ x: best.step!, y: best.value, r: 6, fill: 'none', stroke: colour, strokeWidth: 1.5 }}
        label={{ ...NOTE, value: `best ${formatOf(series)(best.value)}`, fill: 'var(--color-ink)' }}
      />
    ),
  ];
}

/** Series on one metric and one axis. */
export default function HistoryPlot({ drawn, zone }: { drawn: Drawn[]; zone: string }) {
  const navigate = useNavigate();
  const rows = rowsOf(drawn);
  const { axis, metric } = drawn[0]!.series;
  const [first, last] = [rows[0]!.x, rows.at(-1)!.x];
  const all = drawn.flatMap(({ series }) => series.points);
  const describe = ({ points }: Row) => (
    <TooltipCard
      title={placeOf({ axis }, [...points.values()][0]!, zone)}
      rows={[...points].flatMap(([line, { value, ci, changed, partial }]) => {
        const { series, name, colour } = drawn[line]!;
        const format = formatOf(series);
        const label = `${name || 'value'}${partial ? ', partial' : ''}`;
        return [
          { label, colour, value: `${format(value)} ${ci ? formatInterval(ci, format) : ''}` },
          ...(changed.length > 0 ? [{ label: `changed ${listedFew(changed, 8)}`, value: '' }] : []),
        ];
      })}
    />
  );
  const read = (line: number, partial: boolean, field: 'value' | 'ci') => (row: Row) => {
    const point: Point | undefined = row.points.get(line);
    return point?.partial === partial ? point[field] : null;
  };
  return (
    <ComposedChart
      {...CHART}
      margin={{ ...CHART.margin, top: 20 }}
      data={rows}
      style={{ cursor: 'pointer' }}
      onClick={({ activeIndex }) => {
        const [point] = rows[Number(activeIndex ?? -1)]?.points.values() ?? [];
        if (point) navigate(taskHref(point.task_id));
      }}
    >
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="x"
        height={22}
        domain={[first, last]}
        ticks={
          axis === 'step'
            ? fitted([first, last]).ticks.filter((x) => x >= first && x <= last)
            : [0, 1, 2, 3].map((part) => first + ((last - first) * part) / 3)
        }
        padding={{ left: 24, right: 24 }}
        tickFormatter={axis === 'step' ? tickFormat() : timeTicks(last - first, zone)}
      />
      <YAxis
        {...AXIS}
        width="auto"
        {...fitted(all.flatMap(({ value, ci }) => ci ?? [value]))}
        tickFormatter={tickFormat(metric)}
      />
      {drawn.flatMap(({ colour, name, series }, line) => {
        const common = { connectNulls: true, isAnimationActive: false };
        const dot = series.points.length <= MOST_DOTS && { r: 2.5, fill: colour, strokeWidth: 0 };
        return [
          <Area
            key={`${name} interval`}
            {...common}
            dataKey={read(line, false, 'ci')}
            stroke="none"
            fill={colour}
            fillOpacity={0.16}
            activeDot={false}
          />,
          <Line
            key={`${name} value`}
            {...common}
            dataKey={read(line, false, 'value')}
            stroke={colour}
            strokeWidth={1.5}
            dot={dot}
          />,
          <Line
            key={`${name} partial`}
            {...common}
            dataKey={read(line, true, 'value')}
            stroke="none"
            dot={{ r: 2.5, fill: 'var(--color-surface)', stroke: colour }}
          />,
        ];
      })}
      {drawn.flatMap(marksOf)}
      <Tooltip {...TOOLTIP} content={({ payload }) => payload[0] && describe(payload[0].payload)} />
    </ComposedChart>
  );
}
