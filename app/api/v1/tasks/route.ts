import { route } from '@/lib/http/route';
import { listTasks } from '@/lib/services/views/tasks/list';
import { taskFilterOf, taskListQuery } from '@/lib/services/views/tasks/query';

export const GET = route({ query: taskListQuery }, ({ db, query }) => listTasks(db, taskFilterOf(query), query));
