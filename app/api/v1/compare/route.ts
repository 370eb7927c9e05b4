import { route } from '@/lib/http/route';
import { compare } from '@/lib/services/views/compare/compare';
import { compareQuery } from '@/lib/services/views/compare/query';

export const GET = route({ query: compareQuery }, ({ db, query }) => compare(db, query));
