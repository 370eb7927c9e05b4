/** A ranking's rows as its table filters and sorts them, so that a download holds what the reader saw. */
import { z } from 'zod';
import { byText } from '@/lib/domain/decision/order';
import { STATUSES } from '@/lib/domain/decision/statuses';
import { formatCount } from '@/lib/view/format';
import { optional } from '../query-fields';
import { armStatusSchema, type GoalView, type Group, type RankingRow } from './types';

export const listingFields = {
  q: optional(z.string().max(1_000)).describe(
    'List only the arms with these words in their name, family, status or reason.',
  ),
  status: optional(armStatusSchema).describe('List only the arms of this status.'),
  sort: optional(z.string()).describe(
    'By rank, arm, value, n, status or a column such as p95_latency_ms; -n descends.',
  ),
};
type Listing = { [Key in keyof typeof listingFields]?: z.output<(typeof listingFields)[Key]> };

function columnsOf({ axes }: Group) {
  return new Map<string, (arm: RankingRow) => string | number | null>([
    ['rank', (arm) => arm.rank],
    ['arm', (arm) => arm.label],
    ['value', (arm) => arm.value],
    ['n', (arm) => arm.n],
    ['measured_at', (arm) => arm.measured_at],
    ['status', (arm) => STATUSES.indexOf(arm.status)],
    ...axes.map(({ stat, metric }, at) => [`${stat}_${metric}`, (arm: RankingRow) => arm.weighed[at] ?? null] as const),
  ]);
}

const rankingWords = (arm: RankingRow) => [arm.label, arm.family, arm.status, arm.reason];

/** What the table of the runs used searches. */
export const runWords = (arm: RankingRow) => [arm.label, ...arm.runs];

export function listedArms(group: Group, { q = '', status, sort = '' }: Listing, wordsOf = rankingWords): RankingRow[] {
  const words = q.toLowerCase().split(/\s+/);
  const arms = group.arms.filter((arm) => {
    const text = wordsOf(arm).join('\n').toLowerCase();
    return (!status || arm.status === status) && words.every((word) => text.includes(word));
  });
  const cellOf = columnsOf(group).get(sort.replace(/^-/, ''));
  if (!cellOf) return arms;
  const sign = sort.startsWith('-') ? -1 : 1;
  return arms.sort((first, second) => {
    const [a, b] = [cellOf(first), cellOf(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === 'number' ? a - Number(b) : byText(a, String(b)));
  });
}

const countArms = (groups: Group[]) => groups.reduce((sum, { arms }) => sum + arms.length, 0);

export function withListing(view: GoalView, listing: Listing): GoalView {
  if (!(listing.q || listing.status || listing.sort)) return view;
  const groups = view.groups.map((group) => ({ ...group, arms: listedArms(group, listing) }));
  const notes = [...view.notes];
  const column = listing.sort?.replace(/^-/, '');
  if (column && !groups.some((group) => columnsOf(group).has(column)))
    notes.push(`There is no column ${column} to sort by.`);
  const [listed, all] = [countArms(groups), countArms(view.groups)];
  if (listed < all)
    notes.push(`A filter lists ${formatCount(listed)} of ${formatCount(all)} arms. The decision covers them all.`);
  return { ...view, groups, notes };
}
