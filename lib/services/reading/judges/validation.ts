import type { Reader } from '@/db/executor';
import { judgeKey, judgeOf, type RunJudges } from '@/lib/domain/arm';
import type { Definitions } from '@/lib/domain/definitions';
import type { MetricReading } from '@/lib/domain/metric-reading';
import { DEFAULT_MIN_KAPPA, type Validation, weakest } from '@/lib/domain/validation';
import { readMeasurements } from './measurements';

/** Adds to a reading how the judges that gave these runs its scores agree with people. */
export type Validate = (reading: MetricReading, runs: readonly RunJudges[]) => MetricReading;

/** Null where no judge has been measured. */
export async function readValidate(db: Reader, definitions: Definitions): Promise<Validate | null> {
  const measurements = await readMeasurements(db, definitions);
  if (measurements.size === 0) return null;

  /** A judge stands on its labels for this metric, or failing those on the worst of its others. */
  function standingOf(run: RunJudges, metric: string): Validation {
    const definition = definitions.metrics.get(metric);
    const stated = definition?.validated ?? judgeOf(run.judged_metrics, metric)?.validated ?? false;
    const bar = definition?.min_kappa ?? DEFAULT_MIN_KAPPA;
    const all = measurements.get(judgeKey(run, metric)) ?? [];
    const own = all.filter((measured) => measured.metric === metric);
    const [worst] = (own.length > 0 ? own : all).toSorted((a, b) => a.ci[0] - b.ci[0]);
    if (!worst) return { validated: stated };
    const passes = worst.ci[0] > bar;
    return { validated: stated || passes, agreement: { ...worst, bar, passes } };
  }

  return (reading, runs) => {
    if (reading.validated === null) return reading;
    const distinct = new Map(runs.map((run) => [`${run.dataset}\n${run.judged_metrics}`, run]));
    const judges = [...distinct.values()].map((run) => standingOf(run, reading.id));
    return judges.some(({ agreement }) => agreement) ? { ...reading, ...weakest(judges) } : reading;
  };
}
