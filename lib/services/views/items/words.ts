import { formatCount, plural } from '@/lib/view/format';
import type { Items } from './types';

/** The grid's answer, in a sentence or two. */
export function itemsHeadline({ counts, arms_total }: Items): string {
  const failing = `Of ${plural(counts.all!, 'item')}, ${plural(counts['all-fail']!, 'is', 'are')} failed by`;
  const flaky = counts.flaky ? ` ${plural(counts.flaky, 'is', 'are')} flaky across repeats.` : '';
  if (arms_total === 1) return `${failing} the one arm.${flaky}`;
  const everyArm = arms_total === 2 ? 'both arms' : `all ${plural(arms_total, 'arm')}`;
  const same = counts['same-wrong'] ? `, ${formatCount(counts['same-wrong'])} of them with the same answer` : '';
  return `${failing} ${everyArm}${same}. The arms differ on ${formatCount(counts.disputed)}.${flaky}`;
}
