/** The noise of a value that has no usable scores, from what its source states. */
import { isNamedAsShare, unitOf } from '@/lib/domain/range';
import type { ReportedValue } from '@/lib/domain/records';
import { combineEstimates, type Estimate, shareEstimate, statedEstimate } from '@/lib/stats/estimate';

/** A stated error this near to a share's own is that share's, but for rounding and the choice of n or n - 1. */
const SAME_ERROR = 0.05;

/** What a pass is worth, where the value would be a share of independent items if their number were known. */
export function shareUnit({ metric, value, scale = 1 }: ReportedValue): number | null {
  return value !== null && isNamedAsShare(metric) ? unitOf(value, scale) : null;
}

/** `countable` is false where n overstates the evidence: in clusters, or in a mean of unequal parts. */
export function estimateFromStated(reported: ReportedValue, countable: boolean): Estimate | null {
  const { value, n = null, stderr } = reported;
  const unit = countable ? shareUnit(reported) : null;
  const share = unit !== null && n ? shareEstimate(value!, n, unit) : null;
  if (!(stderr! > 0)) return share;
  return share && Math.abs(stderr! / share.se - 1) <= SAME_ERROR ? share : statedEstimate(value!, stderr!, n);
}

/** A share's standard error gives its n away. */
const itemsBehind = ({ value, se, n }: Estimate) => n ?? Math.round((value * (1 - value)) / (se * se)) + 1;

/** From subsets' own estimates, if their mean by items, or their plain mean, is the value. */
export function estimateFromParts(
  value: number,
  n: number | null,
  parts: readonly (Estimate | null)[],
): Estimate | null {
  if (parts.length === 0 || parts.includes(null)) return null;
  const means = [itemsBehind, () => 1].map((weigh: (part: Estimate) => number) =>
    combineEstimates(parts.map((part) => ({ weight: weigh(part!), estimate: part! }))),
  );
  // Rounding may move the mean, but by far less than its noise.
  const mean = means.find((own) => Math.abs(own.value - value) <= own.se / 50);
  return mean ? statedEstimate(value, mean.se, n) : null;
}
