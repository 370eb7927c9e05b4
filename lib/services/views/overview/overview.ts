import type { z } from 'zod';
import type { Reader } from '@/db/executor';
import type { OverviewQuery } from '../catalogue/query';
import { listGoals } from '../goals/list';
import { goalListSchema } from '../goals/types';
import { regressions, regressionsSchema } from '../history/regressions';
import { listTasks, taskListSchema } from '../tasks/list';
import { activity, activitySchema } from './activity';

const TASKS_SHOWN = 6;
const GOALS_SHOWN = 8;

export const overviewSchema = activitySchema.extend({
  running: taskListSchema.describe('Whenever they started.'),
  recent: taskListSchema.describe('The latest that started in the period.'),
  regressions: regressionsSchema,
  goals: goalListSchema.pick({ goals: true, total: true }),
});
export type Overview = z.infer<typeof overviewSchema>;

export type OverviewAtOnce = Omit<Overview, 'regressions'>;

/** All but the regressions, which the page sends afterwards. */
export async function overviewAtOnce(db: Reader, query: OverviewQuery): Promise<OverviewAtOnce> {
  const counts = await activity(db, query);
  const { start, end, query: days } = counts.period;
  const { family } = query;
  const [running, recent, { goals, total }] = await Promise.all([
    listTasks(db, { status: 'running', family }, { limit: TASKS_SHOWN }),
    listTasks(db, { start, end, family }, { limit: TASKS_SHOWN }),
    listGoals(db, days, { limit: GOALS_SHOWN, groupLimit: 1, family }),
  ]);
  return { ...counts, running, recent, goals: { goals, total } };
}

export async function overview(db: Reader, query: OverviewQuery = {}): Promise<Overview> {
  const view = await overviewAtOnce(db, query);
  return { ...view, regressions: await regressions(db, view.period, query.family) };
}
