import type { Group, RankingRow } from '@/lib/services/views/goals/types';

export const FIRST_ARMS = 400;

/** These arms, with the one that is `open` and every other that the answer or a frontier names. */
export function withNamedArms(group: Group, arms: readonly RankingRow[], open?: string): Group {
  const frontiers = group.axes.flatMap((axis) => axis.frontier);
  const named = new Set([group.recommended, group.baseline, open, ...frontiers, ...arms.map(({ label }) => label)]);
  return { ...group, arms: group.arms.filter(({ label }) => named.has(label)) };
}

/** It keeps a page light however many arms there are. */
export const withFirstArms = (group: Group) => withNamedArms(group, group.arms.slice(0, FIRST_ARMS));
