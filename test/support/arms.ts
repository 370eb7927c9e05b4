import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { goalView } from '@/lib/services/views/goals/view';
import { addTask, scored } from './store';

/** `n` verdicts, 1 from `from` up to `to` and 0 elsewhere. */
export const rightOn = (n, to, from = 0) => Array.from({ length: n }, (_, at) => Number(at >= from && at < to));

/** Adds a run of `system` on `news`. A column given as one number has it on every item. */
export function addArm(db, system, columns, more = {}) {
  const { length } = Object.values(columns)[0];
  const filled = Object.entries(columns).map(([metric, scores]) => [
    metric,
    Array.isArray(scores) ? scores : Array(length).fill(scores),
  ]);
  return addTask(db, { id: system, system, samples: scored(Object.fromEntries(filled)), ...more });
}

export { applyDefinitions as define };

/** Defines the goal `g` on `news`, deciding on `correct` unless it says otherwise, and returns its groups. */
export async function groupsOf(db, goal = {}, query = {}) {
  await applyDefinitions(db, { goals: { g: { datasets: ['news'], decides: 'correct', ...goal } } });
  return (await goalView(db, 'g', query)).groups;
}

export const byLabel = (group, field?) =>
  Object.fromEntries(group.arms.map((arm) => [arm.label, field ? arm[field] : arm]));
