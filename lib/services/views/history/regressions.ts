/** The systems that got worse in a period. The search is bounded, so that it costs the same in any store. */
import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { hasTasksBeyond, readLatestRuns, readRunsByKey } from '@/db/queries/history';
import { groupBy } from '@/lib/domain/group-by';
import type { Period } from '@/lib/domain/periods';
import { readReadings } from '@/lib/services/reading/arms/readings';
import { systemsOfFamily } from '@/lib/services/reading/families';
import { CHANGE_LEVEL } from '@/lib/stats/changes';
import { usualMetric } from './curves';
import { curvesOf, decidedMetrics, traceAll } from './history';
import { type Change, changeSchema, historySeriesSchema } from './types';
import { mainChange, pointOf } from './verdict';

const LATEST = { tasks: 1_000, runs: 5_000 };
const MOST = { runs: 1_000, items: 1_000_000, runsOfSeries: 60 };
/** With fewer runs before it, a change of settings is an experiment, not a regression. */
const ESTABLISHED_RUNS = 3;

export const regressionsSchema = z.object({
  found: z
    .array(
      historySeriesSchema.pick({ system: true, dataset: true, metric: true, label: true }).extend({
        started_at: z.string().describe('Of the first run after the change.'),
        recovered: z.boolean(),
        change: changeSchema,
      }),
    )
    .describe('Those that still stand come first, then the latest.'),
  searched: z.number().describe('How many series. The chance of any false alarm among them all is held to 5%.'),
  cut_short: z.boolean().describe("Only the period's latest runs were searched."),
});
export type Regressions = z.infer<typeof regressionsSchema>;

/** The latest runs of each system and dataset that ran in the period and had run before. */
async function runsToSearch(db: Reader, { start, end }: Period, systems?: string[]) {
  const latest = await readLatestRuns(db, end, LATEST);
  const isInPeriod = (run: { started_at: number }) => run.started_at >= (start ?? -Infinity);
  const keys: number[] = [];
  let [items, isTrimmed] = [0, false];
  for (const all of groupBy(latest, ({ system, dataset }) => `${system}\n${dataset}`).values()) {
    if (systems?.includes(all[0].system) === false) continue;
    if (!isInPeriod(all[0]) || all[0].started_at === all.at(-1)!.started_at) continue;
    if (keys.length >= MOST.runs || items >= MOST.items) return { keys, cut_short: true };
    const runs = all.slice(0, MOST.runsOfSeries);
    isTrimmed ||= all.slice(MOST.runsOfSeries).some(isInPeriod);
    keys.push(...runs.map(({ key }) => key));
    items += runs.reduce((sum, { recorded }) => sum + (recorded ?? 0), 0);
  }
  const mayHaveMore =
    (latest.length === LATEST.runs && isInPeriod(latest.at(-1)!)) ||
    (await hasTasksBeyond(db, { start, end }, LATEST.tasks));
  return { keys, cut_short: isTrimmed || mayHaveMore };
}

const isRegression = ({ worse, settings, runs_before }: Change) =>
  worse && (settings.length === 0 || runs_before >= ESTABLISHED_RUNS);

export async function regressions(db: Reader, period: Period, family?: string): Promise<Regressions> {
  const definitions = await readDefinitions(db);
  const { keys, cut_short } = await runsToSearch(db, period, systemsOfFamily(definitions.systems, family));
  if (keys.length === 0) return { found: [], searched: 0, cut_short };
  const runs = await readRunsByKey(db, keys);
  const readings = await readReadings(db, runs, definitions);
  const curves = curvesOf(runs, (run) => run.system, readings, usualMetric(readings, decidedMetrics(definitions)));
  const inTime = curves.filter(({ axis, runs: own }) => axis === 'date' && own.length > 1);
  const traced = await traceAll(db, inTime, period.zone);
  const found = traced.flatMap((series) => {
    const change = mainChange(series);
    if (!change || !isRegression(change) || change.p * traced.length > CHANGE_LEVEL) return [];
    const { system, dataset, metric, label, trend } = series;
    const { started_at } = pointOf(series, change.to);
    if (Date.parse(started_at) < (period.start ?? -Infinity)) return [];
    return { system, dataset, metric, label, started_at, recovered: trend === 'recovered', change };
  });
  found.sort(
    (a, b) => Number(a.recovered) - Number(b.recovered) || Date.parse(b.started_at) - Date.parse(a.started_at),
  );
  return { found, searched: traced.length, cut_short };
}
