import { route } from '@/lib/http/route';
import { listGates } from '@/lib/services/views/gates/history';
import { gatesQuery } from '@/lib/services/views/gates/query';

export const GET = route({ query: gatesQuery }, ({ db, query }) => listGates(db, query));
