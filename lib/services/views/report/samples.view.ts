import { samplePage, samplePageSchema } from '@/lib/services/reading/samples/page';
import { openTaskWithin } from '@/lib/services/reading/sets/task-within';
import { declareView } from '../declare';
import { samplesQuery } from './query';

export default declareView({
  summary: 'Show a page of samples with previews, and counts by outcome',
  query: samplesQuery,
  answer: samplePageSchema,
  run: async (db, { id, ...query }) => samplePage(db, await openTaskWithin(db, id, query.set), query),
});
