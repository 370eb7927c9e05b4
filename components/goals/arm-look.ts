import type { Group, RankingRow } from '@/lib/services/views/goals/types';

/** How an arm is drawn, in the ranking's bars and in the charts alike. Later ones are drawn on top. */
export const LOOKS = {
  out: { name: 'out', colour: 'text-series-2', radius: 3, hollow: true },
  behind: { name: 'behind', colour: 'text-series-8', radius: 3, hollow: false },
  open: { name: 'undecided or untested', colour: 'text-muted', radius: 3, hollow: true },
  contender: { name: 'contender', colour: 'text-series-1', radius: 3.5, hollow: false },
  leader: { name: 'leader', colour: 'text-ink', radius: 4.5, hollow: false },
  recommended: { name: 'recommended', colour: 'text-good', radius: 5.5, hollow: false },
} as const;
export type Look = keyof typeof LOOKS;

export function lookOf({ label, status }: RankingRow, { recommended }: Pick<Group, 'recommended'>): Look {
  if (label === recommended) return 'recommended';
  return status === 'undecided' || status === 'untested' ? 'open' : status;
}
