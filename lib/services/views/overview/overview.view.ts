import { overviewQuery } from '../catalogue/query';
import { declareView } from '../declare';
import { overview, overviewSchema } from './overview';

export default declareView({
  summary: 'Show arms over time, recent tasks and leaders',
  query: overviewQuery,
  answer: overviewSchema,
  run: overview,
});
