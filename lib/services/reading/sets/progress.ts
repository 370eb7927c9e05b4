import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readValues } from '@/db/queries/figures';
import { BY_CHANCE } from '@/lib/domain/saved-set';
import { formatCount, listed, plural } from '@/lib/view/format';
import type { Arm } from '../arms/arms';
import type { Readings } from '../arms/readings';
import { PASSED, readVerdicts, ruleOfRun, verdictAt } from '../arms/verdicts';
import type { LocatedSet } from './locate';

/** Counts are of the set's items, each judged by the arm's latest run that has a verdict on it. */
export const setProgressSchema = z.object({
  label: z.string(),
  task_id: z.string().describe('The latest of its runs.'),
  dataset: z.string(),
  metric: z.string().nullable(),
  items: z.number(),
  were_failing: z.number().describe('Failed or errored when the set was saved.'),
  fixed: z.number().describe('Were failing, and now pass on every attempt.'),
  still_failing: z.number(),
  newly_failing: z.number(),
  not_judged: z.number().describe('Not run, errored, or with no score that can fail.'),
});
export type SetProgress = z.infer<typeof setProgressSchema>;

export const narrowingSchema = z
  .object({ name: z.string(), progress: z.array(setProgressSchema), caution: z.string() })
  .describe('Only where the view is narrowed to a saved set.');
export type Narrowing = z.infer<typeof narrowingSchema>;

export const narrowingOf = (name: string, progress: SetProgress[]): Narrowing => ({
  name,
  progress,
  caution: BY_CHANCE,
});

const numberOrNone = (value: unknown) => (typeof value === 'number' ? value : undefined);

/** Items are judged as they were when the set was saved, where the arm records that metric. Its runs come latest first. */
export async function progressOf(
  db: Reader,
  { set, part, members, alignment, places }: LocatedSet,
  { label, runs }: Pick<Arm, 'label' | 'runs'>,
  readings: Readings,
): Promise<SetProgress> {
  const isAsSaved = part.metric !== null && readings.recordedBy(runs).includes(part.metric);
  const metric = isAsSaved ? part.metric : readings.primary(runs);
  const { fails_below, fails_above } = isAsSaved ? set.origin.filter : {};
  const thresholds = { fails_below: numberOrNone(fails_below), fails_above: numberOrNone(fails_above) };
  const latest = new Uint8Array(alignment.ids.length);
  const values =
    metric === null
      ? null
      : await readValues(
          db,
          runs.map(({ key }) => key),
          metric,
        );
  for (const run of values ? runs : []) {
    const rule = ruleOfRun(readings.read(metric!, runs), values!.get(run.key), thresholds);
    const own = alignment.placementOf(run)?.places;
    if (!rule || !own) continue;
    const verdicts = await readVerdicts(db, run, metric!, rule);
    for (let at = 0; at < own.length; at++) latest[own[at]!] ||= verdictAt(verdicts, at);
  }
  const counts = { were_failing: 0, fixed: 0, still_failing: 0, newly_failing: 0, not_judged: 0 };
  for (let at = 0; at < members.length; at++) {
    const { failed } = members[at]!;
    const verdict = latest[places[at]!];
    if (failed) counts.were_failing++;
    if (!verdict) counts.not_judged++;
    else if (verdict !== PASSED) counts[failed ? 'still_failing' : 'newly_failing']++;
    else if (failed) counts.fixed++;
  }
  return { label, task_id: runs[0].task_id, dataset: runs[0].dataset, metric, items: members.length, ...counts };
}

export function progressSentence(progress: SetProgress): string {
  const { label, dataset, were_failing, fixed, still_failing, newly_failing, not_judged } = progress;
  const others = [
    [still_failing, 'still failing'],
    [newly_failing, 'newly failing'],
    [not_judged, 'not judged'],
  ] as const;
  const rest = listed(others.filter(([count]) => count > 0).map(([count, state]) => `${formatCount(count)} ${state}`));
  return `${label} on ${dataset}: ${formatCount(fixed)} of ${plural(were_failing, 'failure')} now fixed${rest && `, with ${rest}`}.`;
}

/** For a terminal or a file. */
export function narrowingLines(set: Narrowing | undefined): string[] {
  return set ? [`Narrowed to the set ${set.name}.`, ...set.progress.map(progressSentence), set.caution] : [];
}
