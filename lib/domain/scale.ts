/** The rule that tells a rate written as a share (0 to 1) from the same rate as a percentage (0 to 100). */
import { isAmount, parseMetricId } from './metric-id';

/** 100 for a percentage, 1 for a value as scored. Null where nothing shows it. */
export type Scale = number | null;

export const scalesDiffer = (scales: readonly (Scale | undefined)[]) => scales.includes(1) && scales.includes(100);

/** What one run's figures on a metric show of its scale. */
export interface ScaleSigns {
  value: number;
  /** What per-item scores are multiplied by to give the value. Without usable ones, it is the source's usual factor. */
  factor: number;
  usable: boolean;
  /** The greatest score, or the value where there are no usable scores. */
  most: number;
  /** Every score is 0 or `most`. */
  twoValued: boolean;
}

const named = (words: string) => new RegExp(`(^|[^a-z])(${words})($|[^a-z])`, 'i');
/** As a share, none of these can pass 1. */
const RATE = named(
  'acc|accuracy|correct|pass|passed|success|solved|resolved|win|winrate|f1|precision|recall|em|exact_match|auc|bleu|rouge[l12]?|pct|percent',
);
/** These may also be marks out of 5 or 10. */
const RATING = named('score|rate|quality');
const BEST_MARK = 10;
/** A share of 0.9 beside a percentage of 3 is more likely a percentage too. */
const TELLING_RATIO = 5;

const wordsOf = (metric: string) => parseMetricId(metric).name.replace(/([a-z])([A-Z])/g, '$1_$2');

export const isNamedAsRate = (metric: string) => !isAmount(metric) && RATE.test(wordsOf(metric));
export const isNamedAsScore = (metric: string) =>
  isNamedAsRate(metric) || (!isAmount(metric) && RATING.test(wordsOf(metric)));

const isStatedPercentage = ({ value, factor, usable }: ScaleSigns) =>
  value !== 0 && factor === 100 && (usable || value > 1);

const mayBeShare = ({ value, factor, most }: ScaleSigns) => factor === 1 && value > 0 && most <= 1;

/** A test of whether a result is a percentage, by its source's word, or by its scores and the metric's name. */
export function percentageTest(metric: string): (signs: ScaleSigns) => boolean {
  if (isAmount(metric)) return isStatedPercentage;
  const least = isNamedAsRate(metric) ? 1 : isNamedAsScore(metric) ? BEST_MARK : Infinity;
  return (signs) =>
    isStatedPercentage(signs) || (signs.most <= 100 && signs.value > least) || (signs.twoValued && signs.most === 100);
}

/** A bound of at most 1 is written for a share, and any other for a percentage. */
export function boundOn(scale: number, bound: number): number {
  return Number(((bound * scale) / (bound <= 1 ? 1 : 100)).toPrecision(15));
}

/** The scale of each of these results on one metric. Values under 1 are read in the light of the others. */
export function scalesOf(metric: string, results: readonly ScaleSigns[]): Scale[] {
  const isPercentage = percentageTest(metric);
  const percentages = new Set(results.filter(isPercentage));
  const shares = results.filter(mayBeShare);
  const lowest = [...percentages].reduce((least, { value }) => Math.min(least, value), Infinity);
  // A framework writes its own metric one way, so there a low value is only a low value.
  const hasGap =
    percentages.size > 0 &&
    parseMetricId(metric).framework === null &&
    shares.every(({ value }) => value * TELLING_RATIO <= lowest);
  const isStated = [...percentages].some(isStatedPercentage);
  const areApart =
    hasGap ||
    shares.some(({ twoValued, most }) => twoValued && most === 1) ||
    [...percentages].some((own) => own.twoValued);
  const isMixed = isStated || (shares.length > 0 && areApart);
  return results.map((signs) => {
    if (isMixed && percentages.has(signs)) return 100;
    // 0 is the same on both scales.
    return (signs.usable && signs.value !== 0) || (hasGap && mayBeShare(signs)) ? 1 : null;
  });
}
