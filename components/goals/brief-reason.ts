import { BROKEN } from '@/lib/domain/broken';
import type { Group, RankingRow } from '@/lib/services/views/goals/types';
import { formatCount, type ValueFormat } from '@/lib/view/format';

/** An arm's reason, short enough for one line of the ranking. Its details have the whole of it. */
export function briefReason(arm: RankingRow, { metric }: Group, format: ValueFormat): string {
  const { status, difference, items_needed } = arm;
  if (arm.broken[0]) return `Looks broken: ${BROKEN[arm.broken[0].cause]}.`;
  if (status === 'untested') return 'Cannot be tested.';
  if (status === 'leader' || status === 'out' || difference === null) return arm.reason;
  const trails = difference < 0 === (metric.better === 'higher');
  const gap = difference === 0 ? 'Level' : `${format(Math.abs(difference))} ${trails ? 'behind' : 'ahead'}`;
  if (status === 'contender') return `${gap}, within the margin.`;
  if (status === 'behind') return `${gap}, a real gap.`;
  return items_needed === null
    ? `${gap}, not settled.`
    : `${gap}; about ${formatCount(items_needed)} items would place it.`;
}
