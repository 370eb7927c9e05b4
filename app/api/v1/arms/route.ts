import { route } from '@/lib/http/route';
import { listArms } from '@/lib/services/views/catalogue/arms';
import { armsQuery } from '@/lib/services/views/catalogue/query';

export const GET = route({ query: armsQuery }, ({ db, query }) => listArms(db, query));
