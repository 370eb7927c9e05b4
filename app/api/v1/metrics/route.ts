import { route } from '@/lib/http/route';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { catalogueQuery } from '@/lib/services/views/catalogue/query';

export const GET = route({ query: catalogueQuery }, ({ db, query }) => catalogue(db, query));
