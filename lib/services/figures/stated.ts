/** The noise of a value that has no usable scores, from what its source states. */
import { isNamedAsShare, unitOf } from '@/lib/domain/range';
import type { ReportedValue } from '@/lib/domain/records';
import { type Estimate, shareEstimate, statedEstimate } from '@/lib/stats/estimate';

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
