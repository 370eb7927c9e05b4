import { z } from 'zod';
import { route } from '@/lib/http/route';
import { listDatasets } from '@/lib/services/reading/datasets';
import { periodFields } from '@/lib/services/views/query-fields';

export const GET = route({ query: z.object(periodFields) }, async ({ db, query }) => ({
  datasets: await listDatasets(db, query),
}));
