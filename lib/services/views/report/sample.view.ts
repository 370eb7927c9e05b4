import { fullSampleSchema, getSample } from '@/lib/services/reading/samples/page';
import { openTask } from '@/lib/services/reading/task/open-task';
import { declareView } from '../declare';
import { sampleQuery } from './query';

export default declareView({
  summary: 'Show one sample in full',
  query: sampleQuery,
  answer: fullSampleSchema,
  run: async (db, { id, position, ...filter }) => getSample(db, await openTask(db, id), position, filter),
});
