import { formatCount, plural } from '@/lib/view/format';
import type { Items } from './types';

/** The grid's answer, in a sentence or two. */
export function itemsHeadline({ counts, arms_total }: Items): string {
  const all = `Of ${plural(counts.all!, 'item')},`;
  const flaky = counts.flaky ? ` ${plural(counts.flaky, 'is', 'are')} flaky across repeats.` : '';
  if (arms_total === 1) return `${all} the one arm fails ${formatCount(counts['all-fail'])}.${flaky}`;
  const same = counts['same-wrong'] ? `, ${formatCount(counts['same-wrong'])} of them with the same answer` : '';
  return `${all} every arm fails ${formatCount(counts['all-fail'])}${same}. The ${plural(arms_total, 'arm')} differ on ${formatCount(counts.disputed)}.${flaky}`;
}
