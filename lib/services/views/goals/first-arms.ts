import type { Group } from '@/lib/services/views/goals/types';

export const FIRST_ARMS = 400;

/** The best arms, with every other that the answer or a frontier names. It keeps a page light however many there are. */
export function withFirstArms(group: Group): Group {
  const named = new Set([group.recommended, group.baseline, ...group.axes.flatMap((axis) => axis.frontier)]);
  return { ...group, arms: group.arms.filter((arm, place) => place < FIRST_ARMS || named.has(arm.label)) };
}
