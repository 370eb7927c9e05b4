import type { RunMetricRow } from '@/db/rows';
import { isAmount } from '@/lib/domain/metric-id';
import { knownRange, within } from '@/lib/domain/range';
import type { ReportedValue, RunRecord } from '@/lib/domain/records';
import { PERCENTILES, usualStat } from '@/lib/domain/weighed';
import { decode } from '@/lib/packing/column';
import type { RunDigest } from '@/lib/packing/digest';
import type { SortedRun } from '@/lib/packing/sorted-run';
import { clusteredEstimate } from '@/lib/stats/estimate';
import { differenceOf } from '@/lib/stats/pairs';
import { percentile, type Summary, summarise } from '@/lib/stats/summary';
import { columnOf, perItem } from './columns';
import { type MetricScores, RunScores } from './metric-scores';
import { type Figure, fromScores, reconcile, THOSE_ALONE, weightedMean, withInterval } from './reconcile';
import { estimateFromParts, shareUnit } from './stated';
import { type SubsetNode, scoresIn, subsetTree } from './subset-tree';
import type { MetricDetail, SubsetValue } from './types';

export type Figures = Omit<RunMetricRow, 'run_key'>;
/** By subset; the dataset's own value is under the empty name. */
type Reported = Map<string, ReportedValue>;

/** How a run's items go together. `clusters` follow the items, where samples have the tag that the source names. */
interface Grouping {
  tree: Map<string, SubsetNode>;
  items: number;
  cluster: string | null;
  clusters: Float64Array | null;
}

/** A cost that happens to be 0 throughout is no pass rate. */
const summariseMetric = (metric: string, scores: Float64Array) => summarise(scores, isAmount(metric));

function datasetAndSubsets(
  metric: string,
  { items: scores, ranges, among }: MetricScores,
  overall: Summary,
  reported: Reported,
  { tree, items, cluster, clusters: all }: Grouping,
) {
  const clusters = all && among ? Float64Array.from(among.items, (item) => all[item]!) : all;
  /** The interval allows for clusters, and stays within the metric's range. */
  const finished = (figure: Figure, node?: SubsetNode): Figure => {
    if (figure.value === null) return figure;
    const partOf = (all: Float64Array) => (node ? scoresIn(ranges.get(node.name), all) : all);
    const { ci, estimate } =
      figure.usable && clusters
        ? withInterval(clusteredEstimate(partOf(scores), Uint32Array.from(partOf(clusters)), figure.scale))
        : figure;
    const range = knownRange(metric, { ...figure, value: figure.value, binary: figure.usable && overall.binary });
    return { ...figure, estimate, ci: within(ci, range) };
  };
  // A dataset's value with a caveat may weigh its subsets otherwise than by their items.
  const isCountable = ({ subset, caveat }: ReportedValue) => !cluster && !(caveat && !subset && reported.size > 1);
  const stated = new Map<string, Figure>();
  for (const [subset, value] of reported) {
    const part = subset ? summariseMetric(metric, scoresIn(ranges.get(subset), scores)) : overall;
    stated.set(subset, reconcile(value, part, subset ? tree.get(subset)!.items : items, isCountable(value)));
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
  const leaves = [...stated].filter(([subset]) => subset && tree.get(subset)!.isLeaf);
  if (own.value !== null && !own.usable && !own.estimate && !cluster) {
    const parts = leaves.map(([, { estimate }]) => estimate);
    own = { ...own, ...withInterval(estimateFromParts(own.value, own.n, parts)) };
  }
  const withSamples = leaves.filter(([subset]) => tree.get(subset)!.items > 0).length;
  const isPartial = !own.usable && overall.n > 0 && (own.n === null ? withSamples < leaves.length : own.n > items);
  if (isPartial && own.n === null && own.value !== null)
    own.note = `Only ${withSamples} of the ${leaves.length} subsets behind this value have samples. ${THOSE_ALONE}`;
  const subsets: SubsetValue[] = [];
  const listed = among
    ? [...new Set([...ranges.keys(), ...stated.keys()])]
        .flatMap((name) => tree.get(name) ?? [])
        .sort((a, b) => a.place - b.place)
    : tree.values();
  for (const node of listed) {
    const figure =
      stated.get(node.name) ??
      (own.usable ? fromScores(summariseMetric(metric, scoresIn(ranges.get(node.name), scores)), own.scale) : null);
    if (!figure || (figure.value === null && !stated.has(node.name))) continue;
    subsets.push({
      subset: node.name,
      parent: node.parent,
      value: figure.value,
      n: figure.n,
      ci: finished(figure, node).ci,
    });
  }
  const whole = reported.get('');
  const unit = whole && !own.usable && own.n === null && isCountable(whole) ? shareUnit(whole) : null;
  return { own: finished(own), subsets, unit, isPartial };
}

function extentOf(scores: Float64Array): Pick<MetricDetail, 'most' | 'two_valued'> {
  let most = -Infinity;
  for (let at = 0; at < scores.length; at++) if (scores[at]! > most) most = scores[at]!;
  const hasOthers = scores.some((score) => score < most && score !== 0);
  return { most, two_valued: !hasOthers || undefined };
}

function figuresOf(
  metric: string,
  listed: MetricScores,
  run: RunScores,
  reported: Reported,
  grouping: Grouping,
): Figures {
  const { samples: scores, items: itemScores } = listed;
  const overall = summariseMetric(metric, itemScores);
  const samples = itemScores === scores ? overall : summariseMetric(metric, scores);
  const { own, subsets, unit, isPartial } = datasetAndSubsets(metric, listed, overall, reported, grouping);
  const detail: MetricDetail = { scored: samples.n, reported: reported.has('') || undefined, note: own.note };
  if (subsets.length > 0) detail.subsets = subsets.length;
  if (unit !== null) detail.unit = unit;
  if (grouping.clusters) detail.cluster = grouping.cluster!;
  if (isPartial) detail.sampled = overall.n;
  if (own.estimate) {
    const { value: _value, n: _n, ...noise } = own.estimate;
    detail.noise = noise;
  }
  if (samples.binary) detail.ones = Math.round(samples.mean! * samples.n);
  else if (samples.n > 0 && !isAmount(metric)) Object.assign(detail, extentOf(scores));
  if (samples.n > 0 && usualStat(metric) === 'p95') {
    const scaled = own.scale === 1 ? scores : scores.map((score) => score * own.scale);
    detail.p95 = percentile(scaled, PERCENTILES.p95)!;
  }
  if (samples.binary && differenceOf(samples.mean!, overall.mean!) !== 0) detail.uneven = true;
  if (samples.binary && own.usable && run.hasErrors) {
    const [asZero, asOne] = run.withErrors(listed);
    detail.with_errors = [asZero * own.scale, asOne * own.scale];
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
    item_scores: samples.n > 0 && itemScores !== scores ? run.pack(listed, 'items') : null,
    scores: samples.n > 0 ? run.pack(listed, 'samples') : null,
  };
}

/** Every figure of a run, one metric at a time. It feeds `digest` on the way, so that the scores are unpacked once. */
export function* runFigures(run: RunRecord, sorted: SortedRun, digest?: RunDigest): Generator<Figures> {
  const reported = new Map<string, Reported>();
  for (const value of run.reported ?? []) {
    if (!reported.has(value.metric)) reported.set(value.metric, new Map());
    reported.get(value.metric)!.set(value.subset ?? '', value);
  }
  const tag = run.cluster ? columnOf(sorted, `tag:${run.cluster}`) : null;
  const clusters =
    tag && Float64Array.from(decode(perItem(tag, columnOf(sorted, 'item'), sorted.itemSet.items.length)));
  const tree = subsetTree(run, sorted.itemSet);
  const scores = new RunScores(sorted, tree);
  const grouping = { tree: tree.nodes, items: sorted.itemSet.items.length, cluster: run.cluster ?? null, clusters };
  const scored = new Set(sorted.metrics);
  for (const metric of [...new Set([...scored, ...reported.keys()])].sort()) {
    const recorded = sorted.fewScores(metric) ?? sorted.recordedScores(metric);
    if (scored.has(metric)) digest?.add(metric, recorded);
    const listed = 'places' in recorded ? scores.ofFew(recorded) : scores.ofAll(recorded);
    yield figuresOf(metric, listed, scores, reported.get(metric) ?? new Map(), grouping);
  }
}
