/** Charts as SVG that needs no script. Places across are percentages, so they fit any page. */
import { extent, min, range, ticks } from 'd3-array';
import { columnFormat, formatDifference } from '../format';
import { type Markup, markup } from './markup';
import type { IntervalChart, ScatterChart } from './types';

const TICKS = 4;
/** The share of an axis left free at each end. */
const PADDING = 0.06;
/** Costs often differ by more than this factor, and the cheap ones would then pile up. */
const LOGARITHMIC_FROM = 50;

function scaleOf(values: (number | null | undefined)[], metric?: string, mayBeLogarithmic = false) {
  const [low = 0, high = 0] = extent(values, (value) => value);
  const least = min(values, (value) => (value && value > 0 ? value : undefined)) ?? high;
  const isLogarithmic = mayBeLogarithmic && low >= 0 && high / least >= LOGARITHMIC_FROM;
  // A logarithm has no place for 0, so what is free stands a decade before the rest.
  const warp = isLogarithmic ? (value: number) => Math.log10(value || least / 10) : Number;
  const [from, to] = [warp(low), warp(high)];
  const room = (to - from || Math.abs(to) || 1) * PADDING;
  const decades = () => range(Math.ceil(warp(least)), to + room).map((power) => 10 ** power);
  const marks = isLogarithmic ? [...(low === 0 ? [0] : []), ...decades()] : ticks(from - room, to + room, TICKS);
  const share = (value: number) => (warp(value) - from + room) / (to - from + 2 * room);
  return { share, marks, format: columnFormat(marks, metric, 'cell'), isLogarithmic };
}

const percent = (share: number) => `${(share * 100).toFixed(2)}%`;
const upright = (look: string, x: string) => markup`<line class="${look}" x1="${x}" x2="${x}" y2="100%"/>`;
const figure = (title: string, note: string, body: Markup) =>
  markup`<figure><figcaption><b>${title}</b> <span class="note">${note}</span></figcaption>${body}</figure>`;

export function intervalChart({ title, note, metric, rows, band, aroundZero }: IntervalChart): Markup {
  const values = rows.flatMap(({ value, ci }) => [value, ...(ci ?? [])]);
  const { share, marks, format } = scaleOf([...values, ...(band ?? []), aroundZero ? 0 : null], metric);
  const x = (value: number) => percent(share(value));
  const backdrop = [
    band &&
      markup`<rect class="band" x="${x(band[0])}" width="${percent(share(band[1]) - share(band[0]))}" height="100%"/>`,
    marks.map((mark) => upright(aroundZero && mark === 0 ? 'zero' : 'grid', x(mark))),
  ];
  const lines = rows.map(({ name, value, ci, text, tone }) => {
    const bar = ci && markup`<line class="bar" x1="${x(ci[0])}" x2="${x(ci[1])}" y1="50%" y2="50%"/>`;
    const plot = markup`<svg class="${tone}" aria-hidden="true">${backdrop}${bar}<circle cx="${x(value)}" cy="50%" r="4"/></svg>`;
    return markup`<div><span>${name}</span><span>${plot}</span><span>${text}</span></div>\n`;
  });
  const axis = marks.map(
    (mark) => markup`<text x="${x(mark)}" y="14">${aroundZero ? formatDifference(mark, format) : format(mark)}</text>`,
  );
  const foot = markup`<div aria-hidden="true"><span></span><span><svg>${axis}</svg></span></div>`;
  return figure(title, note, markup`<div class="intervals">${lines}${foot}</div>`);
}

export function scatterChart({ title, note, x, y, points }: ScatterChart): Markup {
  const across = scaleOf([...points.map((point) => point.x), x.limit], x.metric, true);
  const up = scaleOf([...points.map((point) => point.y), ...(y.band ?? [])], y.metric);
  const left = (value: number) => percent(across.share(value));
  const top = (value: number) => percent(1 - up.share(value));
  const parts = [
    y.band &&
      markup`<rect class="band" width="100%" y="${top(y.band[1])}" height="${percent(up.share(y.band[1]) - up.share(y.band[0]))}"/>`,
    up.marks.map(
      (mark) =>
        markup`<line class="grid" x2="100%" y1="${top(mark)}" y2="${top(mark)}"/><text class="end" x="-6" y="${top(mark)}" dy="4">${up.format(mark)}</text>`,
    ),
    across.marks.map(
      (mark) =>
        markup`${upright('grid', left(mark))}<text x="${left(mark)}" y="100%" dy="15">${across.format(mark)}</text>`,
    ),
    x.limit !== null && markup`${upright('limit', left(x.limit))}<text x="${left(x.limit)}" y="-4">limit</text>`,
    markup`<text x="50%" y="100%" dy="32">${x.label}${across.isLogarithmic && ' (log scale)'}</text>`,
    points.map((point) => {
      const [cx, cy] = [left(point.x), top(point.y)];
      return markup`<g class="${point.tone}"><circle cx="${cx}" cy="${cy}" r="4"><title>${point.name}</title></circle><text class="mark" x="${cx}" y="${cy}" dy="-7">${point.mark}</text></g>`;
    }),
  ];
  const plot = markup`<div class="scatter"><svg role="img" aria-label="${y.label} against ${x.label}">${parts}</svg></div>`;
  return figure(title, note, plot);
}
