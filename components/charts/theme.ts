/** Props that give every recharts plot the same look. Colours are CSS variables, so they follow light and dark. */
import { ticks } from 'd3-array';
import { COST, LATENCY } from '@/lib/domain/metric-id';
import { extentOf } from './interval-bar';

/** The frame names the plot as one image, so nothing inside it takes focus. */
export const CHART = {
  responsive: true,
  width: '100%',
  height: '100%',
  accessibilityLayer: false,
  margin: { top: 8, right: 12, bottom: 0, left: 0 },
} as const;

export const GRID = { stroke: 'var(--color-line)', vertical: false, syncWithTicks: true } as const;

export const AXIS = {
  axisLine: false,
  tickLine: false,
  niceTicks: 'snap125',
  tick: { fill: 'var(--color-muted)', fontSize: 11 },
} as const;

/** Axis props that span just these values, with round ticks inside them: a rate's axis never runs past 1. */
export function fitted(values: (number | null)[]) {
  const [low, high] = extentOf(values);
  const room = (high - low || Math.abs(high) || 1) * 0.05;
  return { domain: [low - room, high + room], ticks: low === high ? [low] : ticks(low - room, high + room, 4) };
}

export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { stroke: 'var(--color-line-strong)', fill: 'var(--color-sunken)' },
  wrapperStyle: { zIndex: 30 },
} as const;

const short = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** Ticks are round numbers, so they need no fixed decimals. */
export function tickFormat(metric?: string): (value: number) => string {
  if (metric === COST) return (value) => `$${short.format(value)}`;
  if (metric === LATENCY)
    return (value) => (value < 1000 ? `${short.format(value)} ms` : `${short.format(value / 1000)} s`);
  return short.format;
}
