import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readMetricSets, readMetrics } from '@/db/queries/metrics';
import { readRecord } from '@/db/queries/tasks';
import type { RunRow } from '@/db/rows';
import { judgeOf } from '@/lib/domain/arm';
import { byText } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import { type MetricReading, primaryMetric, readMetric } from '@/lib/domain/metric-reading';
import type { MetricInfo } from '@/lib/domain/records';
import { validationOf } from '@/lib/domain/validation';
import { readValidate } from '../judges/validation';
import { directionSchema, validationSchema } from '../schemas';

export const metricChoiceSchema = z.object({
  id: z.string(),
  better: directionSchema.nullable().describe('Null where nobody has said which way is better.'),
  judged: z.boolean().describe("The scores are a judge's opinion."),
  ...validationSchema.partial().shape,
});
export type MetricChoice = z.infer<typeof metricChoiceSchema>;

export function choiceOf(reading: MetricReading): MetricChoice {
  const { id, better, kind, validated } = reading;
  return { id, better, judged: kind === 'llm_judge', ...(validated !== null && validationOf(reading)) };
}

/** The most frequent first; the order of import settles no tie. */
function byFrequency<Value extends string | number>(values: readonly Value[]): Value[] {
  const counted = [...groupBy(values, (value) => value)];
  return counted.sort(([a, as], [b, bs]) => bs.length - as.length || byText(`${a}`, `${b}`)).map(([value]) => value);
}

/** What each of these runs' tasks says of its metrics, by task key. */
async function readDescribed(db: Reader, runs: readonly RunRow[]): Promise<Map<number, MetricInfo[]>> {
  const described = new Map<number, MetricInfo[]>();
  for (const key of new Set(runs.map((run) => run.task_key))) {
    described.set(key, (await readRecord(db, key))?.metrics ?? []);
  }
  return described;
}

export type Readings = Awaited<ReturnType<typeof readReadings>>;

/** The metrics that these runs record, and how the project reads them and the `others`. */
export async function readReadings(
  db: Reader,
  runs: readonly RunRow[],
  definitions: Definitions,
  others: string[] = [],
) {
  const sets = await readMetricSets(db, [...new Set(runs.map((run) => run.metric_set_key))]);
  const sources = await readMetrics(db, [...new Set([...others, ...[...sets.values()].flat()])]);
  const records = (run: RunRow, id: string) => sets.get(run.metric_set_key)!.includes(id);
  const recordedBy = (own: readonly RunRow[]) => [
    ...new Set(byFrequency(own.map((run) => run.metric_set_key)).flatMap((key) => sets.get(key)!)),
  ];

  const disputed = [...sources.values()]
    .filter((source) => source.mixed)
    .filter(
      (source) => readMetric(source.id, { definition: definitions.metrics.get(source.id), source }).better === null,
    );
  const described = await readDescribed(
    db,
    runs.filter((run) => disputed.some(({ id }) => records(run, id))),
  );

  const hasJudge =
    runs.some((run) => run.judged_metrics !== null) ||
    [...sources].some(
      ([id, source]) => readMetric(id, { definition: definitions.metrics.get(id), source }).validated !== null,
    );
  const validate = hasJudge ? await readValidate(db, definitions) : null;

  /** Where sources disagree on a direction, it is the one that these runs' own agree on. */
  function sourceOf(id: string, own: readonly RunRow[]): MetricInfo | undefined {
    const source = sources.get(id);
    if (!source?.mixed) return source;
    const stated = own.flatMap((run) => described.get(run.task_key)?.find((info) => info.id === id)?.direction ?? []);
    return { ...source, direction: new Set(stated).size === 1 ? stated[0] : null };
  }

  /** It is a judge's metric if it is in any of these runs, and validated only if it is in all of those. */
  function readAll(ids: readonly string[], own: readonly RunRow[]): MetricReading[] {
    const judgedMetrics = [...new Set(own.map((run) => run.judged_metrics))].filter((judged) => judged !== null);
    return ids.map((id) => {
      const judges = judgedMetrics.flatMap((judged) => judgeOf(judged, id) ?? []);
      const judged = judges.length > 0 ? { validated: judges.every((judge) => judge.validated) } : null;
      const reading = readMetric(id, { definition: definitions.metrics.get(id), source: sourceOf(id, own), judged });
      if (!validate || reading.validated === null) return reading;
      return validate(
        reading,
        own.filter((run) => records(run, id)),
      );
    });
  }

  /** What these runs on one dataset are ranked by when nobody chose, among `ids`. */
  function primary(own: readonly RunRow[], ids = recordedBy(own)): string | null {
    const goals = [...definitions.goals.values()].filter((goal) => goal.datasets.includes(own[0]!.dataset));
    const headlines = byFrequency(own.map((run) => run.primary_metric).filter((id) => id !== null));
    return primaryMetric(readAll(ids, own), [...goals.map((goal) => goal.decides), ...headlines]);
  }

  return {
    systems: definitions.systems,
    records,
    recordedBy,
    readAll,
    primary,
    read: (id: string, own: readonly RunRow[]) => readAll([id], own)[0]!,
  };
}
