import { samplePage, samplePageSchema } from '@/lib/services/reading/samples/page';
import { openTask } from '@/lib/services/reading/task/open-task';
import { declareView } from '../declare';
import { samplesQuery } from './query';

export default declareView({
  summary: 'Show a page of samples with previews, and counts by outcome',
  query: samplesQuery,
  answer: samplePageSchema,
  run: async (db, { id, ...query }) => samplePage(db, await openTask(db, id), query),
});
