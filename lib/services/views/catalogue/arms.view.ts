import { declareView } from '../declare';
import { armListSchema, listArms } from './arms';
import { armsQuery } from './query';

export default declareView({
  summary: 'List the arms behind a count',
  query: armsQuery,
  answer: armListSchema,
  run: listArms,
});
