import { route } from '@/lib/http/route';
import { overviewQuery } from '@/lib/services/views/catalogue/query';
import { overview } from '@/lib/services/views/overview/overview';

export const GET = route({ query: overviewQuery }, ({ db, query }) => overview(db, query));
