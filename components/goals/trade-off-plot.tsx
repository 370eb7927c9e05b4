import {
  CartesianGrid,
  ReferenceArea,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  usePlotArea,
  XAxis,
  YAxis,
} from 'recharts';
import { AXIS, CHART, fitted, GRID, TOOLTIP, tickFormat } from '@/components/charts/theme';
import { TooltipCard } from '@/components/charts/tooltip-card';
import type { Group, RankingRow } from '@/lib/services/views/goals/types';
import { shortNamesIn } from '@/lib/view/short-names';
import { LOOKS, type Look, lookOf } from './arm-look';
import { axisFormat, axisScale, valueFormat } from './formats';

const LONGEST_NAME = 36;
const DRAW_ORDER = Object.keys(LOOKS);

interface Point {
  x: number;
  y: number;
  arm: RankingRow;
  look: Look;
}

interface DotProps {
  cx?: number;
  cy?: number;
  payload?: Point;
  lowerIsBetter: boolean;
  /** The label of the arm whose name is written. */
  named: string | null;
  caption: string;
}

/** The name goes where no dot can be, beyond the best value. A second one would collide, so the legend names the leader. */
function Name({ cx, cy, caption, lowerIsBetter }: Required<Omit<DotProps, 'named' | 'payload'>>) {
  const area = usePlotArea()!;
  const across = (cx - area.x) / area.width;
  return (
    <text
      x={cx}
      y={cy + (lowerIsBetter ? 17 : -10)}
      textAnchor={across > 0.8 ? 'end' : across < 0.2 ? 'start' : 'middle'}
      strokeWidth={3}
      className="pointer-events-none fill-current stroke-surface text-[11px] font-semibold [paint-order:stroke]"
    >
      {caption.length > LONGEST_NAME ? `${caption.slice(0, LONGEST_NAME)}…` : caption}
    </text>
  );
}

function Dot({ cx = 0, cy = 0, payload: point, lowerIsBetter, named, caption }: DotProps) {
  if (!point) return null;
  const { colour, radius, hollow } = LOOKS[point.look];
  return (
    <g className={colour}>
      <circle
        cx={cx}
        cy={cy}
        r={radius}
        className={hollow ? 'fill-transparent stroke-current' : 'fill-current stroke-surface'}
        strokeWidth={hollow ? 1.25 : 0.75}
      />
      {point.arm.label === named && <Name cx={cx} cy={cy} caption={caption} lowerIsBetter={lowerIsBetter} />}
    </g>
  );
}

export default function TradeOffPlot({ group, axis }: { group: Group; axis: number }) {
  const { label, metric, frontier, limit_value: limit } = group.axes[axis]!;
  const log = axisScale(group, axis);
  const position = (value: number) => log?.position(value) ?? value;
  const points: Point[] = group.arms
    .filter((arm) => arm.value !== null && arm.weighed[axis] !== null)
    .map((arm) => ({ x: position(arm.weighed[axis]!), y: arm.value!, arm, look: lookOf(arm, group) }))
    .sort((a, b) => DRAW_ORDER.indexOf(a.look) - DRAW_ORDER.indexOf(b.look));
  const lowerIsBetter = group.metric.better === 'lower';
  const named = group.front_runner;
  const byLabel = new Map(points.map((point) => [point.arm.label, point]));
  const steps = frontier.flatMap((name) => byLabel.get(name) ?? []);
  const [formatX, formatY, tickX] = [axisFormat(group, axis), valueFormat(group), tickFormat(metric)];

  function describe({ arm }: Point) {
    const rows = [
      { label: group.metric.id, value: formatY(arm.value) },
      { label, value: formatX(arm.weighed[axis]) },
      { label: 'status', value: arm.label === group.recommended ? 'recommended' : arm.status },
    ];
    return <TooltipCard title={arm.label} rows={rows} />;
  }

  return (
    <ScatterChart {...CHART}>
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="x"
        height={22}
        {...(log ? { domain: log.domain, ticks: log.ticks } : fitted([...points.map(({ x }) => x), limit]))}
        padding={{ left: 6, right: 6 }}
        tickFormatter={(tick) => tickX(log?.valueAt(tick) ?? tick)}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="y"
        width="auto"
        {...fitted([...points.map(({ y }) => y), ...(group.margin_band ?? [])])}
        padding={lowerIsBetter ? { top: 4, bottom: 16 } : { top: 12, bottom: 6 }}
        tickFormatter={tickFormat(group.metric.id)}
      />
      {group.margin_band && (
        <ReferenceArea
          y1={group.margin_band[0]}
          y2={group.margin_band[1]}
          ifOverflow="hidden"
          fill="var(--color-brass)"
          fillOpacity={0.15}
        />
      )}
      {typeof log?.gap === 'number' && (
        <ReferenceLine x={log.gap} stroke="var(--color-line-strong)" strokeDasharray="1 3" />
      )}
      {limit !== null && (
        <ReferenceLine
          x={position(limit)}
          stroke="var(--color-bad)"
          strokeDasharray="4 3"
          label={{
            value: group.axes[axis]!.limit === 'baseline' ? 'baseline' : 'limit',
            position: lowerIsBetter ? 'insideTopRight' : 'insideBottomRight',
            fill: 'var(--color-bad)',
            fontSize: 11,
          }}
        />
      )}
      <Scatter
        data={steps}
        shape={() => <g />}
        line={{ stroke: 'var(--color-series-1)', strokeOpacity: 0.55 }}
        lineJointType="stepAfter"
        isAnimationActive={false}
      />
      <Scatter
        data={points}
        shape={<Dot lowerIsBetter={lowerIsBetter} named={named} caption={shortNamesIn(group.arms)(named ?? '')} />}
        isAnimationActive={false}
      />
      <Tooltip {...TOOLTIP} cursor={false} content={({ payload }) => payload[0] && describe(payload[0].payload)} />
    </ScatterChart>
  );
}
