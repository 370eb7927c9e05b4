import type { Db } from '@/db/executor';
import type { OverviewQuery } from '../catalogue/query';
import { listGoals } from '../goals/list';
import type { GoalList } from '../goals/types';
import { listTasks, type TaskList } from '../tasks/list';
import { type Activity, activity } from './activity';

const TASKS_SHOWN = 6;
const GOALS_SHOWN = 8;

export interface Overview extends Activity {
  /** Whenever they started. */
  running: TaskList;
  /** The latest that started in the period. */
  recent: TaskList;
  goals: Pick<GoalList, 'goals' | 'total'>;
}

export async function overview(db: Db, query: OverviewQuery = {}): Promise<Overview> {
  const counts = await activity(db, query);
  const { start, end, query: days } = counts.period;
  const [running, recent, { goals, total }] = await Promise.all([
    listTasks(db, { status: 'running' }, { limit: TASKS_SHOWN }),
    listTasks(db, { start, end }, { limit: TASKS_SHOWN }),
    listGoals(db, days, { limit: GOALS_SHOWN, groupLimit: 1 }),
  ]);
  return { ...counts, running, recent, goals: { goals, total } };
}
