import type { OpenTask } from '../task/open-task';

/** A first batch that comes with the start says nothing about speed. */
const LEAST_ELAPSED_MS = 1000;

export interface Progress {
  /** Items, over all datasets. */
  recorded: number;
  /** Null unless every dataset states it. */
  planned: number | null;
  /** The average from the task's start to when it was last heard from. */
  items_per_minute: number | null;
  left_ms: number | null;
}

export function progressOf({ task, runs }: OpenTask): Progress {
  const recorded = runs.reduce((sum, { run }) => sum + run.recorded, 0);
  const plans = runs.map(({ run }) => Math.max(run.planned ?? run.total ?? Number.NaN, run.recorded));
  const planned = plans.reduce((sum, plan) => sum + plan, 0) || null;
  const elapsed = task.heard_at - task.started_at;
  const pace = recorded > 0 && elapsed >= LEAST_ELAPSED_MS ? elapsed / recorded : null;
  return {
    recorded,
    planned,
    items_per_minute: pace && 60_000 / pace,
    left_ms: pace && planned && (planned - recorded) * pace,
  };
}
