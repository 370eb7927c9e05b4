/** Whether a run looks broken. This follows from the record alone, so that no ranking has to ask. */
import { type Broken, FEWEST_SAMPLES, NEARLY_ALL } from '@/lib/domain/broken';
import { isAmount } from '@/lib/domain/metric-id';
import { primaryMetric, readMetric } from '@/lib/domain/metric-reading';
import type { RunRecord, TaskRecord } from '@/lib/domain/records';
import { EMPTY_SHAPE } from '@/lib/packing/answer-marks';
import { type Column, tally } from '@/lib/packing/column';
import { binomialTail } from '@/lib/stats/tails';

/** A model that leans to the commonest expected answer gives it at most this much more often than it is expected. */
const LEANING = 0.25;
const BY_CHANCE = 0.001;

/** Whether `count` of `n` answers being one answer is more than its being expected `expected` times explains. */
export function isConstant(count: number, expected: number, n: number, tried = 1): boolean {
  if (count < NEARLY_ALL * n || count - expected < LEANING * n) return false;
  return binomialTail(count, n, Math.max(0.5, expected / n)) * tried < BY_CHANCE;
}

/** The mark that most samples have, and their number. */
function commonest(column: Column | undefined): [mark: number, count: number] {
  if (!column) return [0, 0];
  const counts = tally(column);
  let best = 1;
  for (let code = 2; code < counts.length; code++) if (counts[code]! > counts[best]!) best = code;
  return [column.marks[best]!, counts[best]!];
}

/** What nearly all of a run's samples have in common. */
export function symptomOf(samples: number, errored: number, columns: ReadonlyMap<string, Column>): Broken | null {
  if (samples < FEWEST_SAMPLES) return null;
  if (errored > samples / 2) return 'errors';
  const answered = samples - errored;
  const [shape, alike] = commonest(columns.get('shape'));
  if (shape === EMPTY_SHAPE && alike >= NEARLY_ALL * answered) return 'empty';
  const [answer, count] = commonest(columns.get('answer'));
  const expected = columns.get('expected');
  const due = expected && tally(expected)[expected.marks.indexOf(answer)];
  if (due && isConstant(count, due, answered)) return 'constant_answer';
  if (alike >= NEARLY_ALL * answered) return 'same_output';
  return commonest(columns.get('cut'))[1] >= NEARLY_ALL * answered ? 'truncated' : null;
}

/**
 * A template, a refusal or a one-token limit may be just what the task asks for, so those symptoms count only beside
 * a score near the worst. `means` are those of the stored scores.
 */
export function brokenBy(
  symptom: Broken | null,
  means: ReadonlyMap<string, number>,
  record: TaskRecord,
  run: RunRecord,
): Broken | null {
  if (symptom === null || symptom === 'errors' || symptom === 'constant_answer') return symptom;
  const readings = [...means.keys()]
    .filter((id) => !isAmount(id))
    .map((id) => readMetric(id, { source: record.metrics?.find((metric) => metric.id === id) }));
  const primary = primaryMetric(readings, [run.primary_metric ?? null]);
  const reading = readings.find(({ id }) => id === primary);
  if (!reading) return null;
  const mean = means.get(reading.id)!;
  const failing = reading.better === 'lower' ? mean : 1 - mean;
  return mean >= 0 && mean <= 1 && failing >= NEARLY_ALL ? symptom : null;
}
