import { route } from '@/lib/http/route';
import { search, searchQuery } from '@/lib/services/views/search/search';

export const GET = route({ query: searchQuery }, ({ db, query }) => search(db, query));
