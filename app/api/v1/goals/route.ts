import { route } from '@/lib/http/route';
import { listGoals } from '@/lib/services/views/goals/list';
import { goalListQuery } from '@/lib/services/views/goals/query';

export const GET = route({ query: goalListQuery }, ({ db, query }) => listGoals(db, query, query));
