/** Finds where a series of runs really moved. docs/history.md gives the method and its error rates. */
import type { Estimate } from './estimate';
import type { Scores } from './pairs';
import { upperTail } from './quantiles';
import { byCluster, type Spread, spreadOfEstimates, spreadOfScores } from './spread';
import { percentile, summarise } from './summary';

export const CHANGE_LEVEL = 0.05;
/** A dip that ends is looked for up to this many runs long. A longer one shows as two lasting changes. */
const LONGEST_DIP = 12;
/** Of the chance of a false alarm, dips get this share and lasting changes the rest. */
const DIP_SHARE = 0.25;
/** From this many runs on, their own scatter can tell that they vary more than their items explain. */
const FEWEST_FOR_SCATTER = 6;
/** The median of a squared standard normal. */
const MEDIAN_SQUARE = 0.454936;
/** Three and a half standard deviations, squared. */
const OUTLYING_SQUARE = 12.25;

export interface Observation {
  /** Its time or training step, ascending. Nothing can change between runs that share one. */
  position: number;
  value: number;
  estimate: Estimate | null;
  /** Along the same items as the other runs' scores. */
  scores: Scores | null;
}

export const SERIES_EVIDENCE = ['paired', 'unpaired', 'scatter'] as const;
export type SeriesEvidence = (typeof SERIES_EVIDENCE)[number];

export interface Cut {
  /** The first run after the change. */
  at: number;
  /** Two-sided, and corrected for every place that was tried. */
  p: number;
}

export function evidenceOf(runs: readonly Observation[]): SeriesEvidence {
  if (runs.every(({ scores }) => scores)) return 'paired';
  return runs.every(({ estimate }) => estimate) ? 'unpaired' : 'scatter';
}

const SPREADS: Record<SeriesEvidence, (runs: readonly Observation[]) => Spread> = {
  paired: (runs) => spreadOfScores(runs.map(({ scores }) => byCluster(scores!))),
  unpaired: (runs) => spreadOfEstimates(runs.map(({ estimate }) => estimate!)),
  scatter: (runs) => spreadOfScores(runs.map(({ value }) => ({ values: Float64Array.of(value), scale: 1 }))),
};

/** How many times the expected variance neighbouring runs show, and the degrees of freedom of that estimate. */
interface Scatter {
  ratio: number;
  degrees: number | null;
}

/** Whole runs can be lucky, as with a moody judge. Jumps at `cuts`, and far larger ones than usual, are changes instead. */
function scatterOf({ residuals, variances }: Spread, cuts: readonly number[]): Scatter {
  const jumps = residuals.subarray(1).map((residual, at) => {
    const [before, after] = [variances[at]!, variances[at + 1]!];
    return cuts.includes(at + 1)
      ? Number.NaN
      : (residual / after - residuals[at]! / before) ** 2 / (1 / before + 1 / after);
  });
  const limit = OUTLYING_SQUARE * Math.max(1, (percentile(jumps, 0.5) ?? 0) / MEDIAN_SQUARE);
  const { n, mean } = summarise(jumps.filter((jump) => jump <= limit));
  // The estimate is raised by half its own error, since too low a one raises alarms.
  const ratio = (mean ?? 0) * (1 + Math.sqrt(3 / n) / 2);
  if (!(ratio > 1.01)) return { ratio: 1, degrees: null };
  // Only the excess is estimated, so only it costs degrees of freedom (Satterthwaite).
  return { ratio, degrees: (2 / 3) * n * (ratio / (ratio - 1)) ** 2 };
}

/** A sum in standard errors. Rare failures have a long tail, which is taken as that of a Poisson count of like skew. */
function standardised(sum: number, variance: number, third: number): number {
  const reach = (sum * third) / (variance * variance);
  if (reach < 1e-4) return sum / Math.sqrt(variance);
  return (sum / reach) * Math.sqrt((2 * ((1 + reach) * Math.log1p(reach) - reach)) / variance);
}

function runningSums(values: Float64Array): Float64Array {
  const sums = new Float64Array(values.length + 1);
  for (let at = 0; at < values.length; at++) sums[at + 1] = sums[at]! + values[at]!;
  return sums;
}

/** The part of a stretch that stands out most from the rest: among those that reach its end, and among dips. */
function strongestParts(spread: Spread, canCut: (at: number) => boolean) {
  const [sums, variances] = [runningSums(spread.residuals), runningSums(spread.variances)];
  const count = spread.residuals.length;
  const total = variances[count]!;
  const [lasting, dip] = [0, 0].map((z) => ({ z, cuts: [] as number[] }));
  function weigh(best: { z: number; cuts: number[] }, start: number, end: number) {
    const share = (variances[end]! - variances[start]!) / total;
    const sum = sums[end]! - sums[start]!;
    const mix = share * (1 - share);
    if (!(mix > 1e-12)) return;
    const third = Math.sign(sum) * spread.third * mix * (1 - 2 * share);
    const z = standardised(Math.abs(sum) - spread.grain / 2, total * mix, third);
    if (z > best.z) Object.assign(best, { z, cuts: end === count ? [start] : [start, end] });
  }
  for (let start = 1; start < count; start++) {
    if (!canCut(start)) continue;
    weigh(lasting!, start, count);
    for (let end = start + 1; end < count && end <= start + LONGEST_DIP; end++)
      if (canCut(end)) weigh(dip!, start, end);
  }
  return { lasting: lasting!, dip: dip! };
}

/** How many lasting changes and how many dips a series has room for. */
function placesIn(count: number, canCut: (at: number) => boolean) {
  const places = { lasting: 0, dip: 0 };
  for (let start = 1; start < count; start++) {
    if (!canCut(start)) continue;
    places.lasting++;
    for (let end = start + 1; end < count && end <= start + LONGEST_DIP; end++) places.dip += Number(canCut(end));
  }
  return places;
}

/**
 * Cuts the series where the evidence is strongest, then each part again, while that evidence holds. `looks` is how
 * many series are searched for one conclusion.
 */
export function findChanges(runs: readonly Observation[], looks = 1): Cut[] {
  const spreadOf = SPREADS[evidenceOf(runs)];
  const canCut = (at: number) => runs[at]!.position > runs[at - 1]!.position;
  const places = placesIn(runs.length, canCut);
  const tried = { lasting: places.lasting / (places.dip > 0 ? 1 - DIP_SHARE : 1), dip: places.dip / DIP_SHARE };
  const found: Cut[] = [];
  const stretches = [{ start: 0, end: runs.length, scatter: { ratio: 1, degrees: null } as Scatter }];
  for (const { start, end, scatter: inherited } of stretches) {
    if (end - start < 2) continue;
    const spread = spreadOf(runs.slice(start, end));
    const parts = strongestParts(spread, (at) => canCut(start + at));
    const [best] = (['lasting', 'dip'] as const)
      .filter((kind) => parts[kind].z > 0)
      .map((kind) => {
        const { cuts } = parts[kind];
        const scatter = end - start < FEWEST_FOR_SCATTER ? inherited : scatterOf(spread, cuts);
        const z = parts[kind].z / Math.sqrt(scatter.ratio);
        const p = 2 * upperTail(z, scatter.degrees) * tried[kind] * looks;
        return { z, p, scatter, cuts: cuts.map((at) => start + at) };
      })
      .sort((a, b) => a.p - b.p || b.z - a.z);
    if (!best || best.p > CHANGE_LEVEL) continue;
    for (const at of best.cuts) found.push({ at, p: best.p });
    for (const [part, from] of [start, ...best.cuts].entries())
      stretches.push({ start: from, end: best.cuts[part] ?? end, scatter: best.scatter });
  }
  return found.sort((a, b) => a.at - b.at);
}
