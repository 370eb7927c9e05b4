import { BROKEN } from '@/lib/domain/broken';
import { formatDifference, formatInterval, formatP, formatTime, plural } from '@/lib/view/format';
import type { Text } from '../declare';
import type { Change, History, HistorySeries } from './types';
import { formatOf, placeOf, pointOf } from './verdict';

const LONGEST_VALUE = 24;

/** `shots 0 → 5`. A prompt, or its fingerprint, is only named: the comparison shows it. */
export function settingWords({ path, before, after }: Change['settings'][number]): string {
  const values = [before, after].map((value) => (typeof value === 'string' ? value : JSON.stringify(value ?? 'unset')));
  const isReadable = !/prompt|template/i.test(path) && values.every(({ length }) => length <= LONGEST_VALUE);
  return isReadable ? `${path} ${values.join(' → ').replaceAll('"unset"', 'unset')}` : path;
}

/** The items that went the way of the change. */
export function turnedWords({ turned, difference, worse }: Change): string | null {
  if (!turned) return null;
  const way = worse === null ? (difference < 0 ? 'lower' : 'higher') : worse ? 'worse' : 'better';
  return `${difference < 0 ? turned.lower : turned.higher} of ${plural(turned.shared, 'item')} turned ${way}`;
}

/** Names each of one dataset's series by what tells it from the others. A lone one needs no name. */
export function namerOf(series: readonly HistorySeries[]): (own: HistorySeries) => string {
  const isOverlay = series.some(({ system }) => system !== series[0]!.system);
  const metricsTell = new Set(series.map(({ metric }) => metric)).size === series.length && series.length > 1;
  return ({ system, metric, label }) => [isOverlay && system, metricsTell ? metric : label].filter(Boolean).join(', ');
}

function details(series: HistorySeries, zone: string): Text {
  const format = formatOf(series);
  const points = series.points.map((point) => [
    series.axis === 'step' ? String(point.step) : formatTime(point.started_at, zone),
    format(point.value),
    formatInterval(point.ci, format),
    point.task_id,
    [
      point.broken && `looks broken: ${BROKEN[point.broken]}`,
      point.partial && 'partial',
      point.changed.length > 0 && `changed ${point.changed.join(', ')}`,
    ]
      .filter(Boolean)
      .join('; '),
  ]);
  const changes = series.changes.map((change) => [
    placeOf(series, pointOf(series, change.to), zone),
    formatDifference(change.difference, format),
    formatP(change.p),
    change.settings.map(settingWords).join(', '),
    turnedWords(change) ?? '',
    `compare ${change.from} ${change.to}`,
  ]);
  return [
    [[series.axis, 'value', '95% interval', 'task', ''], ...points],
    ...(changes.length > 0 ? [[['change at', 'by', 'p', 'settings', 'items', 'see'], ...changes]] : []),
  ];
}

/** A line for each series, and for a single dataset also its runs and changes. */
export function historyText({ system, series, period }: History): Text {
  if (series.length === 0) return [`${system} has no scores in this period.`];
  const isOneDataset = series.every(({ dataset }) => dataset === series[0]!.dataset);
  const isOverlay = series.some((own) => own.system !== system);
  return series.flatMap((own) => [
    `${[isOverlay && own.system, own.dataset, own.metric, own.label].filter(Boolean).join(', ')}: ${own.summary}`,
    ...(isOneDataset ? details(own, period.zone) : []),
  ]);
}
