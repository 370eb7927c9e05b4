import { route } from '@/lib/http/route';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { matrixQuery } from '@/lib/services/views/matrix/query';

export const GET = route({ query: matrixQuery }, ({ db, query }) => matrix(db, query));
