import type { RunMetricRow } from '@/db/rows';
import { isAmount } from '@/lib/domain/metric-id';
import type { ReportedValue, RunRecord } from '@/lib/domain/records';
import type { RunDigest } from '@/lib/packing/digest';
import type { SortedRun } from '@/lib/packing/sorted-run';
import { packVector } from '@/lib/packing/vector';
import { differenceOf } from '@/lib/stats/pairs';
import { type Summary, summarise } from '@/lib/stats/summary';
import { type Figure, fromScores, reconcile, weightedMean } from './reconcile';
import { type SubsetNode, scoresIn, subsetTree } from './subset-tree';
import type { MetricDetail, SubsetValue } from './types';

export type Figures = Omit<RunMetricRow, 'run_key'>;
/** By subset; the dataset's own value is under the empty name. */
type Reported = Map<string, ReportedValue>;

/** A cost that happens to be 0 throughout is no pass rate. */
const summariseMetric = (metric: string, scores: Float64Array) => summarise(scores, isAmount(metric));

function datasetAndSubsets(
  metric: string,
  scores: Float64Array,
  overall: Summary,
  reported: Reported,
  tree: Map<string, SubsetNode>,
) {
  const stated = new Map<string, Figure>();
  for (const [subset, value] of reported) {
    const within = subset ? scoresIn(tree.get(subset)!, scores) : scores;
    stated.set(subset, reconcile(value, subset ? summariseMetric(metric, within) : overall, within.length));
  }
  let own = stated.get('');
  if (!own) {
    const isOutermost = (subset: string) => !stated.has(tree.get(subset)!.parent ?? '');
    const parts = [...stated].filter(([subset]) => isOutermost(subset)).map(([, figure]) => figure);
    const measured = parts.filter((part) => part.value !== null);
    // Where a subset's value is no mean of its items, no mean of the subsets is the dataset's.
    const poolable = [...reported.values()].some((value) => value.caveat) ? [] : parts;
    own =
      measured.every((part) => part.usable) && (measured.length > 0 || parts.length === 0)
        ? fromScores(overall, measured.find((part) => part.value !== 0)?.scale ?? measured[0]?.scale ?? 1)
        : weightedMean(poolable);
  }
  const subsets: SubsetValue[] = [];
  for (const node of tree.values()) {
    const figure =
      stated.get(node.name) ??
      (own.usable ? fromScores(summariseMetric(metric, scoresIn(node, scores)), own.scale) : null);
    if (!figure || (figure.value === null && !stated.has(node.name))) continue;
    subsets.push({ subset: node.name, parent: node.parent, value: figure.value, n: figure.n, ci: figure.ci });
  }
  return { own, subsets };
}

function withErrorsAs(score: number, scores: Float64Array, sorted: SortedRun): number {
  return summarise(sorted.perItem(scores.map((value, at) => (sorted.errored[at] ? score : value)))).mean!;
}

function extentOf(scores: Float64Array): Pick<MetricDetail, 'most' | 'two_valued'> {
  let most = -Infinity;
  for (let at = 0; at < scores.length; at++) if (scores[at]! > most) most = scores[at]!;
  const hasOthers = scores.some((score) => score < most && score !== 0);
  return { most, two_valued: !hasOthers || undefined };
}

function figuresOf(
  metric: string,
  scores: Float64Array,
  sorted: SortedRun,
  reported: Reported,
  tree: Map<string, SubsetNode>,
): Figures {
  const itemScores = sorted.perItem(scores);
  const overall = summariseMetric(metric, itemScores);
  const samples = itemScores === scores ? overall : summariseMetric(metric, scores);
  const { own, subsets } = datasetAndSubsets(metric, itemScores, overall, reported, tree);
  const detail: MetricDetail = { scored: samples.n, reported: reported.has('') || undefined, note: own.note };
  if (own.estimate) {
    const { value: _value, n: _n, ...noise } = own.estimate;
    detail.noise = noise;
  }
  if (samples.binary) detail.ones = Math.round(samples.mean! * samples.n);
  else if (samples.n > 0 && !isAmount(metric)) Object.assign(detail, extentOf(scores));
  if (samples.binary && differenceOf(samples.mean!, overall.mean!) !== 0) detail.uneven = true;
  if (samples.binary && own.usable && sorted.erroredPositions.length > 0) {
    detail.with_errors = [withErrorsAs(0, scores, sorted) * own.scale, withErrorsAs(1, scores, sorted) * own.scale];
  }
  return {
    metric,
    value: own.value,
    n: own.n,
    ci_low: own.ci?.[0] ?? null,
    ci_high: own.ci?.[1] ?? null,
    scale: own.scale,
    usable: Number(own.usable),
    detail: JSON.stringify(detail),
    subsets: subsets.length > 0 ? JSON.stringify(subsets) : null,
    item_scores: samples.n > 0 && itemScores !== scores ? packVector(itemScores) : null,
    scores: samples.n > 0 ? packVector(scores) : null,
  };
}

/** Every figure of a run, one metric at a time. It feeds `digest` on the way, so that the scores are unpacked once. */
export function* runFigures(run: RunRecord, sorted: SortedRun, digest?: RunDigest): Generator<Figures> {
  const reported = new Map<string, Reported>();
  for (const value of run.reported ?? []) {
    if (!reported.has(value.metric)) reported.set(value.metric, new Map());
    reported.get(value.metric)!.set(value.subset ?? '', value);
  }
  const tree = subsetTree(run, sorted.itemSet);
  const scored = new Set(sorted.metrics);
  for (const metric of [...new Set([...scored, ...reported.keys()])].sort()) {
    const scores = sorted.recordedScores(metric);
    if (scored.has(metric)) digest?.add(metric, scores);
    yield figuresOf(metric, sorted.withoutErrors(scores), sorted, reported.get(metric) ?? new Map(), tree);
  }
}
