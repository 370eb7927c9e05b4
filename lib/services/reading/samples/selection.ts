import { Problem } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import { type FailureRule, failureRule, OUTCOMES, type Outcome, outcomeOf } from '@/lib/domain/outcome';
import type { StoredSample } from '@/lib/packing/chunk';
import { classifyScores, unpackPositions } from '@/lib/packing/vector';
import { bitAt, noBits, setBit } from '@/lib/stats/bits';
import type { OpenMetric, OpenRun, OpenTask } from '../task/open-task';
import type { SampleFilter, Shown } from './query';

/** One run, with the metric and the rule that its samples are judged on. */
export interface JudgedRun {
  open: OpenRun;
  metric: OpenMetric | null;
  rule: FailureRule | null;
}

export type OutcomeCounts = Record<Outcome, number>;
export const noOutcomes = (): OutcomeCounts => ({ passed: 0, failed: 0, errored: 0, unscored: 0, scored: 0 });

export function isShown(outcome: Outcome, show: Shown): boolean {
  return show === 'all' || show === outcome || (show === 'failures' && (outcome === 'failed' || outcome === 'errored'));
}

export function unknown(kind: 'dataset' | 'metric', name: string, known: string[], field: string = kind): Problem {
  return new Problem('invalid', `${field}: the task has no ${kind} "${name}".${nearestHint(name, known)}`, { field });
}

/** A metric may be named by its id or, where that is clear, by the source's name for it. */
export function metricNamed({ metrics }: OpenRun, name: string): OpenMetric | undefined {
  const named = [...metrics.values()].filter(({ reading }) => reading.name === name);
  return metrics.get(name) ?? (named.length === 1 ? named[0] : undefined);
}

export function judgedRuns({ runs }: OpenTask, filter: SampleFilter): JudgedRun[] {
  const chosen = runs.filter(({ run }) => filter.dataset === undefined || run.dataset === filter.dataset);
  if (filter.dataset !== undefined && chosen.length === 0)
    throw unknown(
      'dataset',
      filter.dataset,
      runs.map(({ run }) => run.dataset),
    );
  const judged = chosen.map((open): JudgedRun => {
    const metric = metricNamed(open, filter.metric ?? open.primary ?? '') ?? null;
    const rule =
      metric &&
      failureRule(metric.reading, { binary: metric.detail.ones !== undefined, scale: metric.summary.scale }, filter);
    return { open, metric, rule };
  });
  if (filter.metric === undefined) return judged;
  const having = judged.filter(({ metric }) => metric !== null);
  if (having.length === 0)
    throw unknown(
      'metric',
      filter.metric,
      chosen.flatMap(({ metrics }) => [...metrics.keys()]),
    );
  return having;
}

export function outcomeOfSample({ metric, rule }: JudgedRun, sample: StoredSample): Outcome {
  return outcomeOf((metric && sample.scores[metric.reading.id]) ?? Number.NaN, sample.error !== null, rule);
}

/**
 * Each sample's outcome, as an index into `OUTCOMES`, in the order of the scores; and where each is stored, unless that
 * is the same. It reads one vector and no text.
 */
export async function sortedOutcomes({ open, metric, rule }: JudgedRun) {
  const layout = await open.layout();
  const packed = metric && (await open.scores(metric.reading.id));
  const classify = (score: number) => OUTCOMES.indexOf(outcomeOf(score, false, rule));
  const outcomes = packed
    ? classifyScores(packed, classify)
    : new Uint8Array(open.run.samples).fill(classify(Number.NaN));
  const positions = layout.positions && unpackPositions(layout.positions);
  const [errored, error] = [unpackPositions(layout.errored_positions), OUTCOMES.indexOf('errored')];
  if (!positions) for (const position of errored) outcomes[position] = error;
  else if (errored.length > 0) {
    const isErrored = noBits(outcomes.length);
    for (const position of errored) setBit(isErrored, position);
    for (let at = 0; at < outcomes.length; at++) if (bitAt(isErrored, positions[at]!)) outcomes[at] = error;
  }
  return { outcomes, positions };
}

/** The same, by position. */
export async function outcomesByPosition(judged: JudgedRun): Promise<Uint8Array> {
  const { outcomes: sorted, positions } = await sortedOutcomes(judged);
  if (!positions) return sorted;
  const outcomes = new Uint8Array(sorted.length);
  for (let at = 0; at < sorted.length; at++) outcomes[positions[at]!] = sorted[at]!;
  return outcomes;
}

/** Only a threshold on graded scores needs the outcomes, which `read` gives; otherwise the summary has the counts. */
export async function countOutcomes(judged: JudgedRun, read = () => sortedOutcomes(judged)): Promise<OutcomeCounts> {
  const { open, metric, rule } = judged;
  const counts = noOutcomes();
  if (rule?.by === 'threshold' && metric?.detail.ones === undefined) {
    const tally = new Uint32Array(OUTCOMES.length);
    const { outcomes } = await read();
    for (let at = 0; at < outcomes.length; at++) tally[outcomes[at]!]!++;
    for (const [at, outcome] of OUTCOMES.entries()) counts[outcome] = tally[at]!;
    return counts;
  }
  const { scored = 0, ones = 0 } = metric?.detail ?? {};
  counts[outcomeOf(1, false, rule)] += ones;
  counts[outcomeOf(0, false, rule)] += scored - ones;
  return { ...counts, errored: open.errored_samples, unscored: open.run.samples - open.errored_samples - scored };
}

export type Need = 'direction' | 'threshold';

/** What must be said of a run's metric before any of its scores can fail. */
export function needOf({ metric, rule }: JudgedRun): Need | null {
  if (rule || !metric?.detail.scored) return null;
  return metric.detail.ones !== undefined && metric.reading.better === null ? 'direction' : 'threshold';
}

/** What the reader must know to trust a list of failures. */
export function selectionNotes(runs: JudgedRun[]): string[] {
  return runs.flatMap((judged) => {
    const { metric } = judged;
    const { run } = judged.open;
    if (run.samples === 0)
      return run.finished ? `${run.dataset} has no per-sample records, so no failures can be listed.` : [];
    if (!metric) return [];
    const subject = `${metric.reading.id} on ${run.dataset}`;
    const notes = metric.detail.note ? [`${subject}: ${metric.detail.note}`] : [];
    const need = needOf(judged);
    if (need) {
      const lack = metric.detail.ones === undefined ? 'is not a 0/1 metric and has no threshold' : 'has no better side';
      const remedy = need === 'direction' ? 'Say whether higher or lower is better' : 'Set fails_below or fails_above';
      notes.push(`${subject} ${lack}, so only errored samples count as failures. ${remedy}.`);
    }
    return notes;
  });
}
