export const RUN_MARKS = ['limited run', 'custom prompt'] as const;
export type RunMark = (typeof RUN_MARKS)[number];

export const NOT_COMPARABLE = 'Not comparable with public leaderboards';

/** Why a value from these runs is not comparable with public leaderboards. */
export function marksOf(runs: readonly { limited: boolean | number; custom_prompt: boolean | number }[]): RunMark[] {
  const marks: RunMark[] = [];
  if (runs.some((run) => run.limited)) marks.push('limited run');
  if (runs.some((run) => run.custom_prompt)) marks.push('custom prompt');
  return marks;
}
