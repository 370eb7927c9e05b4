import { declareView } from '../declare';
import { listGoals } from './list';
import { goalListQuery } from './query';
import { goalListSchema } from './types';

export default declareView({
  summary: 'List goals with their leaders',
  query: goalListQuery,
  answer: goalListSchema,
  run: (db, query) => listGoals(db, query, query),
});
