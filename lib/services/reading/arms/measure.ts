import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readSampling } from '@/db/queries/definitions';
import { readValues, readVectors, type ValueRow } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { isAmount } from '@/lib/domain/metric-id';
import { knownRange, within } from '@/lib/domain/range';
import type { Scale } from '@/lib/domain/scale';
import { type Figure, fromScores, withInterval } from '@/lib/services/figures/reconcile';
import type { Clusters } from '@/lib/stats/clusters';
import { clusteredEstimate, type Estimate, rescaled } from '@/lib/stats/estimate';
import { numbersOf } from '@/lib/stats/passes';
import { type Interval, type Summary, summarise } from '@/lib/stats/summary';
import { intervalSchema } from '../schemas';
import { type Arm, runKeysOf, runsOf } from './arms';
import type { ArmGroup } from './groups';
import { type ItemScores, pool } from './item-scores';
import { type Alignment, alignWhereMixed } from './items';
import { type Estimated, estimated, readClusters } from './sampling';
import { detailOf, scalesAmong } from './scale';
import { isCorrected, isNarrowed, itemScoresSeen } from './within';

/** An arm's figures on one metric, on the reported scale. */
export interface Measure {
  value: number | null;
  n: number | null;
  ci: Interval | null;
  /** Null for a value alone. */
  estimate: Estimate | null;
  /** The least and greatest value that the metric can have, where that is known. */
  range: Interval | null;
  /** The items that scored 1, where each scored 0 or 1. */
  hits: number | null;
  hasSubsets: boolean;
  scale: Scale;
  /** Those of the arm's runs that have a value. */
  runs: RunRow[];
  /** For each of those, what brings its figures to the arm's scale. */
  conversions: number[];
  /** For each of those, what brings its stored scores to the arm's scale. */
  factors: number[];
  /** Its repeats were averaged, because it is not known which of their items are the same. */
  unaligned: boolean;
  /** Null where they are not usable, or were not asked for. */
  scores: ItemScores | null;
  /** Scores of only some of the items behind the value. They show which items changed, and test nothing. */
  partScores: ItemScores | null;
}

export const cellSchema = z.object({
  value: z.number(),
  n: z.number().nullable(),
  ci: intervalSchema.nullable(),
});
export type Cell = z.infer<typeof cellSchema>;

type Runs = Pick<Arm, 'runs'>;
type Figures = Pick<Measure, keyof Estimated>;

const NO_FIGURES: Figures = { value: null, n: null, ci: null, estimate: null, range: null };

function figuresOf({ values, scale, continuous, clusters }: ItemScores) {
  const summary = summarise(numbersOf(values), continuous);
  const figure = fromScores(summary, scale);
  return { ...figure, ...(clusters && withInterval(clusteredEstimate(numbersOf(values), clusters, scale))), summary };
}

function cellOfFigure({ value, n, ci }: Figure, { binary }: Summary, scale: number): Cell | null {
  return value === null ? null : { value, n, ci: within(ci, binary ? [0, scale] : null) };
}

/** The figures of a part of an arm's items. `clusters` follow the part. */
export function cellOf(part: Float64Array, scores: ItemScores, clusters?: Clusters): Cell | null {
  const figures = figuresOf({ ...scores, values: part, clusters });
  return cellOfFigure(figures, figures.summary, scores.scale);
}

export const cellOfSummary = (summary: Summary, scale: number) =>
  cellOfFigure(fromScores(summary, scale), summary, scale);

const meanOf = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The count behind a mean of reported values is their least, and unknown if one of them is. */
function leastCount(counts: readonly (number | null)[]): number | null {
  return counts.includes(null) ? null : (counts as number[]).reduce((a, b) => Math.min(a, b));
}

/** The mean of repeats varies no more than they do on average, however many questions they share. */
function meanInterval(cells: readonly Pick<Cell, 'ci'>[]): Interval | null {
  if (cells.some(({ ci }) => ci === null)) return null;
  return [meanOf(cells.map(({ ci }) => ci![0])), meanOf(cells.map(({ ci }) => ci![1]))];
}

export function converted({ value, n, ci }: Cell, factor: number): Cell {
  return { value: value * factor, n, ci: ci && [ci[0] * factor, ci[1] * factor] };
}

/** Repeats that are not pooled per item. They are no surer, and count no more items, than one of them. */
export function averaged(cells: readonly Cell[]): Cell {
  const value = meanOf(cells.map((cell) => cell.value));
  return { value, n: leastCount(cells.map((cell) => cell.n)), ci: meanInterval(cells) };
}

/**
 * Repeats are pooled per item where all have usable scores on known items, else their values are averaged.
 * Scores are read for pooling, and for the arms that `wantsScores`; `alignment` must hold all that will meet.
 * A caller that has the runs' values already passes them as `known`.
 */
export async function measureArms<Measured extends Runs>(
  db: Reader,
  arms: readonly Measured[],
  metric: string,
  alignment: Alignment,
  wantsScores: (arm: Measured) => boolean,
  known?: Map<number, ValueRow>,
): Promise<Measure[]> {
  const values = known ?? (await readValues(db, runKeysOf(arms), metric));
  const measured = runsOf(arms).filter((run) => values.has(run.key));
  const { range, datasets } = await readSampling(db, metric, [...new Set(measured.map((run) => run.dataset))]);
  const detailAt = (key: number) => detailOf(values.get(key)!);
  const definedCluster = (run: RunRow) => datasets.get(run.dataset)?.cluster;
  const scored = runsOf(
    arms.filter(
      (arm) =>
        arm.runs.length > 1 ||
        wantsScores(arm) ||
        isNarrowed(arm.runs[0]) ||
        isCorrected(arm.runs[0]) ||
        definedCluster(arm.runs[0]) !== undefined,
    ),
  ).filter((run) => values.has(run.key));
  const keysWhere = (wanted: (key: number) => unknown) => scored.map(({ key }) => key).filter(wanted);
  const vectors = await readVectors(
    db,
    keysWhere((key) => values.get(key)!.usable),
    metric,
    'item',
  );
  const corrected = scored.filter(isCorrected).map(({ key }) => key);
  const attempts = new Map([
    ...(await readVectors(db, corrected, metric, 'sample')),
    ...(await readVectors(db, corrected, metric, 'sample', false)),
  ]);
  const partVectors = await readVectors(
    db,
    keysWhere((key) => detailAt(key).sampled),
    metric,
    'item',
    false,
  );
  const clusters = await readClusters(db, scored, (run) => definedCluster(run) ?? detailAt(run.key).cluster);
  const continuous = isAmount(metric);
  const scales = scalesAmong(metric, values);
  return arms.map((arm): Measure => {
    const runs = arm.runs.filter((run) => values.has(run.key));
    const rows = runs.map((run) => values.get(run.key)!);
    const conversions = runs.map((run) => scales.conversion(run, runs));
    const factors = rows.map((row, at) => row.scale * conversions[at]!);
    const hasSubsets = rows.some((row) => row.has_subsets);
    const scale = scales.of(runs);
    // Written out, since a suite makes thousands and spreading objects would take most of its time.
    const measure = (
      { value, n, ci, estimate, range }: Figures,
      hits: number | null = null,
      scores: ItemScores | null = null,
      partScores: ItemScores | null = null,
    ): Measure => ({
      value,
      n,
      ci,
      hits,
      estimate,
      range,
      scores,
      partScores,
      unaligned: false,
      hasSubsets,
      scale,
      runs,
      conversions,
      factors,
    });
    if (runs.length === 0) return measure(NO_FIGURES);
    const lists = runs
      .map((run, at): ItemScores | null => {
        const vector = vectors.get(run.key) ?? partVectors.get(run.key);
        if (!vector) return null;
        return {
          values: itemScoresSeen((attempts.get(run.key) ?? vector).packed, run, metric),
          scale: factors[at]!,
          continuous,
          items: alignment.placementOf(run)?.places ?? null,
          among: alignment.ids.length,
          clusters: clusters.get(run.key),
        };
      })
      .filter((own) => own !== null);
    const usable = runs.every((run) => vectors.has(run.key));
    const scores = lists.length < runs.length ? null : runs.length === 1 ? lists[0]! : pool(lists);
    const figuresOfRun = (run: RunRow, at: number) => {
      const defined = { dataset: datasets.get(run.dataset), range };
      const own = usable && lists[at]!.clusters ? { ...lists[at]!, scale: rows[at]!.scale } : null;
      return estimated(run, metric, rows[at]!, detailOf(rows[at]!), defined, own);
    };
    const ofScores = (scores: ItemScores): Measure => {
      const { value, n, ci, estimate, summary } = figuresOf(scores);
      if (value === null) return measure(NO_FIGURES);
      const binary = rows.every((row) => detailOf(row).ones !== undefined);
      const bounds = knownRange(metric, { value, scale: scores.scale, binary }, range);
      const hits = summary.binary ? Math.round(summary.mean! * summary.n) : null;
      return measure({ value, n, ci: within(ci, bounds), estimate, range: bounds }, hits, scores);
    };
    const unpooled = () => averagedRuns(runs.map(figuresOfRun), conversions);
    if (isNarrowed(runs[0]!)) return scores ? ofScores(scores) : measure(NO_FIGURES);
    if (!usable || !scores) return measure(unpooled(), hitsOf(rows), null, scores);
    if (runs.length === 1 && !isCorrected(runs[0]!)) return measure(unpooled(), hitsOf(rows), scores);
    const hasGrown = runs.every((run) => run.recorded! < scores.values.length);
    // Items that were left apart for want of evidence would count one question several times.
    if (hasGrown && runs.some((run) => alignment.placementOf(run)?.unsure))
      return { ...measure(unpooled()), unaligned: true };
    return ofScores(scores);
  });
}

function hitsOf(rows: readonly ValueRow[]): number | null {
  const row = rows[0]!;
  const { ones = null, scored } = detailOf(row);
  return rows.length === 1 && row.usable && scored === row.n ? ones : null;
}

/** Repeats' errors may go wholly together, so the error of their mean is the mean of their errors. */
function averagedRuns(runs: readonly Estimated[], conversions: readonly number[]): Estimated {
  if (runs.length === 1) return runs[0]!;
  const cell = averaged(runs.map((own, at) => converted(own, conversions[at]!)));
  const range = runs.find((_, at) => conversions[at] === 1)?.range ?? null;
  if (runs.some(({ estimate }) => !estimate)) return { ...cell, range, estimate: null };
  const estimates = runs.map(({ estimate }, at) => rescaled(estimate!, conversions[at]!));
  const least = estimates.reduce((a, b) => ((a.clusters ?? Infinity) <= (b.clusters ?? Infinity) ? a : b));
  const unit = estimates.every(({ unit }) => unit === least.unit) ? least.unit : null;
  const se = meanOf(estimates.map(({ se }) => se));
  return { ...cell, range, estimate: { ...least, value: cell.value, n: cell.n, se, unit } };
}

/** A group's finished arms, and the value of each, for views that test none against another. */
export async function measureFinished(db: Reader, group: ArmGroup) {
  const arms = group.arms.filter(({ finished }) => finished);
  const alignment = await alignWhereMixed(
    db,
    arms.map(({ runs }) => runs),
  );
  return { arms, measures: await measureArms(db, arms, group.metric, alignment, () => false, group.values) };
}
