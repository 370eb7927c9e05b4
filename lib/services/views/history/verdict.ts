/** What a series amounts to, in a word and in a sentence. */
import { columnFormat, formatCount, formatTime, pClause, plural, type ValueFormat } from '@/lib/view/format';
import type { Change, HistorySeries, Peak, Point } from './types';

/** Fewer values than this, with no scores or errors, can show no change whatever they are. */
const FEWEST_VALUES_ALONE = 14;
/** The share of a loss that must be won back. Means of noisy runs rarely meet their old level exactly. */
const RECOVERED = 0.8;

type Traced = Omit<HistorySeries, 'trend' | 'summary'>;
type Verdict = Pick<HistorySeries, 'trend' | 'summary'>;

export const pointOf = ({ points }: Pick<Traced, 'points'>, task: string) =>
  points.find(({ task_id }) => task_id === task)!;

export const positionOf = ({ axis }: Pick<Traced, 'axis'>, { step, started_at }: Point) =>
  axis === 'step' ? step! : Date.parse(started_at);

export function placeOf({ axis }: Pick<Traced, 'axis'>, point: Point, zone: string): string {
  return axis === 'step' ? `step ${formatCount(point.step)}` : formatTime(point.started_at, zone);
}

export const formatOf = ({ points, metric }: Pick<Traced, 'points' | 'metric'>) =>
  columnFormat(
    // The first checkpoints can be far from the rest, and would set the precision of all.
    points.slice(points.length >> 1).map(({ value }) => value),
    metric,
  );

/** The change that a series is known by: its last for the worse, else its last. */
export const mainChange = ({ changes }: Pick<Traced, 'changes'>): Change | undefined =>
  changes.findLast(({ worse }) => worse) ?? changes.at(-1);

function ofTraining(series: Traced, peak: Peak, format: ValueFormat): Verdict {
  const [best, last] = [pointOf(series, peak.best), pointOf(series, peak.last)];
  const at = (point: Point) => `step ${formatCount(point.step)} (${format(point.value)})`;
  const rose = series.changes.at(-1)?.worse === false ? 'better' : 'steady';
  if (best === last) return { trend: rose, summary: `The last checkpoint, ${at(last)}, is the best.` };
  const opening = `Best at ${at(best)}. The last checkpoint, ${at(last)},`;
  if (peak.p === null) return { trend: 'untested', summary: `${opening} cannot be tested against it.` };
  const test = `(${peak.evidence}, ${pClause(peak.p)})`;
  return peak.behind
    ? { trend: 'worse', summary: `${opening} is really behind it ${test}.` }
    : { trend: rose, summary: `${opening} is not shown to be behind it ${test}.` };
}

function withoutChange({ points, evidence }: Traced, format: ValueFormat): Verdict {
  const full = points.filter(({ partial }) => !partial);
  const runs = plural(full.length, 'run');
  if (full.length < 2) return { trend: 'untested', summary: `${full.length ? 'One' : 'No'} full run so far.` };
  if (evidence === 'scatter' && full.length < FEWEST_VALUES_ALONE)
    return { trend: 'untested', summary: `${runs} with values alone are too few to tell a change from luck.` };
  const mean = full.reduce((sum, { value }) => sum + value, 0) / full.length;
  return { trend: 'steady', summary: `No change found in ${runs}, which average ${format(mean)}.` };
}

export function verdictOn(series: Traced, zone: string): Verdict {
  const format = formatOf(series);
  if (series.peak) return ofTraining(series, series.peak, format);
  const change = mainChange(series);
  if (!change) return withoutChange(series, format);
  const moved = ({ difference, before, after, to }: Change) =>
    `${difference < 0 ? 'fell' : 'rose'} from ${format(before)} to ${format(after)} at ${placeOf(series, pointOf(series, to), zone)}`;
  const opening = `It ${moved(change)} (${series.evidence}, ${pClause(change.p)})`;
  const last = series.changes.at(-1)!;
  if (change === last) {
    const stayed = change.runs_after > 1 ? `, and has stayed there for ${plural(change.runs_after, 'run')}.` : '.';
    return { trend: change.worse === null ? 'moved' : change.worse ? 'worse' : 'better', summary: opening + stayed };
  }
  const regained = (last.after - change.after) / -change.difference;
  return { trend: regained >= RECOVERED ? 'recovered' : 'worse', summary: `${opening}. It ${moved(last)}.` };
}
