import type { ValueRow } from '@/db/queries/rankings';
import type { Scale } from '@/lib/domain/scale';

/** 0 is the same on both scales. Without usable scores, a row's scale is only its source's usual one. */
const showsScale = ({ value, scale, usable }: ValueRow) => value !== 0 && (usable === 1 || (scale > 1 && value! > 1));

/** The scale of an arm with these values. Repeats are pooled on the largest. */
export function scaleOf(rows: readonly ValueRow[]): Scale {
  return rows.some(showsScale) ? rows.reduce((most, { scale }) => Math.max(most, scale), 1) : null;
}
