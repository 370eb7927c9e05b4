import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { useNavigate } from '@/components/address/navigation';
import { AXIS, CHART, GRID, TOOLTIP, tickFormat } from '@/components/charts/theme';
import { TooltipCard } from '@/components/charts/tooltip-card';
import type { Activity } from '@/lib/services/views/overview/activity';
import { formatCount, formatDays, plural } from '@/lib/view/format';
import { armsHref, type Query } from '@/lib/view/links';
import { OTHER_COLOUR, seriesSwatch } from './swatch';

type Bucket = Activity['buckets'][number];

interface Props extends Pick<Activity, 'buckets' | 'unit'> {
  labels: string[];
  /** What a bar's link carries beside its days. */
  query: Query;
}

const DAY = { month: 'short', day: 'numeric' } as const;
const YEAR = { year: 'numeric' } as const;
const TICKS = { day: DAY, week: DAY, month: { month: 'short', ...YEAR }, year: YEAR, century: YEAR } as const;

export default function ActivityPlot({ buckets, unit, labels, query }: Props) {
  const navigate = useNavigate();
  const tick = new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', ...TICKS[unit] });
  const stacks = [
    ...labels.map((label, place) => ({
      label,
      colour: seriesSwatch(place),
      armsIn: (bucket: Bucket) => bucket.series[place]!,
    })),
    { label: 'All others', colour: OTHER_COLOUR, armsIn: (bucket: Bucket) => bucket.other },
  ];

  function describeBucket(day: unknown) {
    const bucket = buckets.find(({ from }) => from === day);
    if (!bucket) return null;
    const rows = stacks
      .filter(({ armsIn }) => armsIn(bucket) > 0)
      .map(({ label, colour, armsIn }) => ({ label, colour, value: formatCount(armsIn(bucket)) }));
    return <TooltipCard title={`${formatDays(bucket.from, bucket.to)}: ${plural(bucket.arms, 'arm')}`} rows={rows} />;
  }

  return (
    <BarChart {...CHART} data={buckets} barCategoryGap="14%">
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        dataKey="from"
        interval="equidistantPreserveStart"
        minTickGap={28}
        height={22}
        tickFormatter={(day) => tick.format(Date.parse(day))}
      />
      <YAxis {...AXIS} width={36} allowDecimals={false} tickFormatter={tickFormat()} />
      <Tooltip {...TOOLTIP} content={({ label }) => describeBucket(label)} />
      {stacks.map(({ colour, armsIn }) => (
        <Bar
          key={colour}
          dataKey={armsIn}
          stackId="arms"
          fill={colour}
          maxBarSize={56}
          isAnimationActive={false}
          cursor="pointer"
          onClick={({ payload: { from, to } }) => navigate(armsHref({ from, to, ...query }))}
        />
      ))}
    </BarChart>
  );
}
