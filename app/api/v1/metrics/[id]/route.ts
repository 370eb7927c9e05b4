import { route } from '@/lib/http/route';
import { metricView } from '@/lib/services/views/catalogue/metric';
import { metricQuery } from '@/lib/services/views/catalogue/query';

export const GET = route({ query: metricQuery }, ({ db, param, query }) => metricView(db, param('id'), query));
