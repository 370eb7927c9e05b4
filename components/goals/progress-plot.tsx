import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { seriesColour } from '@/components/charts/series-colour';
import { AXIS, CHART, fitted, GRID, TOOLTIP, tickFormat } from '@/components/charts/theme';
import { TooltipCard } from '@/components/charts/tooltip-card';
import type { Group } from '@/lib/services/views/goals/types';
import { valueFormat } from './formats';

const DAY = 86_400_000;
const TICKS = 4;
/** The days are already in the reader's zone, so they are placed and named as plain dates. */
const dayName = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });
const monthName = new Intl.DateTimeFormat('en-US', { month: 'short', year: 'numeric', timeZone: 'UTC' });

export default function ProgressPlot({ group, lastDay }: { group: Group; lastDay: string }) {
  const records = group.best_over_time;
  const latest = records.at(-1)!;
  const points = [...records, ...(lastDay > latest.day ? [{ ...latest, day: lastDay }] : [])].map((record) => ({
    ...record,
    time: Date.parse(record.day),
  }));
  const [first, last] = [points[0]!.time, points.at(-1)!.time];
  const days = (last - first) / DAY;
  const ticks = new Set(
    Array.from({ length: TICKS }, (_, tick) => first + Math.round((days * tick) / (TICKS - 1)) * DAY),
  );
  const format = valueFormat(group);
  const describe = ({ day, label, value }: (typeof points)[number]) => (
    <TooltipCard title={day} rows={[{ label, value: format(value) }]} />
  );
  return (
    <LineChart {...CHART} data={points}>
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="time"
        height={22}
        domain={[first, last]}
        ticks={[...ticks]}
        padding={{ left: 12, right: 12 }}
        tickFormatter={(time) => (days > 300 ? monthName : dayName).format(time)}
      />
      <YAxis
        {...AXIS}
        width="auto"
        {...fitted(records.map(({ value }) => value))}
        padding={{ top: 12, bottom: 6 }}
        tickFormatter={tickFormat(group.metric.id)}
      />
      <Line
        dataKey="value"
        type="stepAfter"
        stroke={seriesColour(0)}
        strokeWidth={1.5}
        dot={{ r: 2, fill: seriesColour(0) }}
        isAnimationActive={false}
      />
      <Tooltip {...TOOLTIP} content={({ payload }) => payload[0] && describe(payload[0].payload)} />
    </LineChart>
  );
}
