/** The systems that got worse in a period. The search is bounded, so that it costs the same in any store. */
import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { hasTasksBeyond, readLatestRuns, readRunsByKey } from '@/db/queries/history';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import type { Period } from '@/lib/domain/periods';
import { readReadings } from '@/lib/services/reading/arms/readings';
import { systemsOfFamily } from '@/lib/services/reading/families';
import { partsOn } from '@/lib/services/reading/parts';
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
  const chosen: typeof latest = [];
  let [items, isTrimmed] = [0, false];
  for (const all of groupBy(latest, ({ system, dataset }) => `${system}\n${dataset}`).values()) {
    if (systems?.includes(all[0].system) === false) continue;
    if (!isInPeriod(all[0]) || all[0].started_at === all.at(-1)!.started_at) continue;
    if (chosen.length >= MOST.runs || items >= MOST.items) return { runs: chosen, cut_short: true };
    const runs = all.slice(0, MOST.runsOfSeries);
    isTrimmed ||= all.slice(MOST.runsOfSeries).some(isInPeriod);
    chosen.push(...runs);
    items += runs.reduce((sum, { recorded }) => sum + (recorded ?? 0), 0);
  }
  const mayHaveMore =
    (latest.length === LATEST.runs && isInPeriod(latest.at(-1)!)) ||
    (await hasTasksBeyond(db, { start, end }, LATEST.tasks));
  return { runs: chosen, cut_short: isTrimmed || mayHaveMore };
}

const isRegression = ({ worse, settings, runs_before }: Change) =>
  worse && (settings.length === 0 || runs_before >= ESTABLISHED_RUNS);

/** The losses among one dataset's runs, before the number of series searched is allowed for. */
async function lossesIn(db: Reader, keys: number[], definitions: Definitions, zone: string) {
  const runs = await readRunsByKey(db, keys);
  const readings = await readReadings(db, runs, definitions);
  const curves = curvesOf(runs, (run) => run.system, readings, usualMetric(readings, decidedMetrics(definitions)));
  const inTime = curves.filter(({ axis, runs: own }) => axis === 'date' && own.length > 1);
  const traced = await traceAll(db, inTime, zone);
  const losses = traced.flatMap((series) => {
    const change = mainChange(series);
    if (!change || !isRegression(change)) return [];
    const { system, dataset, metric, label, trend } = series;
    const { started_at } = pointOf(series, change.to);
    return { system, dataset, metric, label, started_at, recovered: trend === 'recovered', change };
  });
  return { losses, searched: traced.length };
}

export async function regressions(db: Reader, period: Period, family?: string): Promise<Regressions> {
  const definitions = await readDefinitions(db);
  const { runs, cut_short } = await runsToSearch(db, period, systemsOfFamily(definitions.systems, family));
  const byDataset = groupBy(runs, ({ dataset }) => dataset);
  const part = await partsOn(db, [...byDataset.keys()], definitions);
  const parts = await Promise.all(
    [...byDataset].map(([dataset, own]) => {
      const keys = own.map(({ key }) => key);
      return part(['losses', keys, period.zone], [dataset], () => lossesIn(db, keys, definitions, period.zone));
    }),
  );
  const searched = parts.reduce((sum, own) => sum + own.searched, 0);
  const found = parts
    .flatMap(({ losses }) => losses)
    .filter(({ change }) => change.p * searched <= CHANGE_LEVEL)
    .filter(({ started_at }) => Date.parse(started_at) >= (period.start ?? -Infinity));
  found.sort(
    (a, b) => Number(a.recovered) - Number(b.recovered) || Date.parse(b.started_at) - Date.parse(a.started_at),
  );
  return { found, searched, cut_short };
}
