import { z } from 'zod';
import { datasetSummarySchema, listDatasets } from '@/lib/services/reading/datasets';
import { declareView } from '../declare';
import { periodFields } from '../query-fields';

export default declareView({
  summary: 'List datasets',
  query: z.object(periodFields),
  answer: z.object({ datasets: z.array(datasetSummarySchema) }),
  run: async (db, query) => ({ datasets: await listDatasets(db, query) }),
});
