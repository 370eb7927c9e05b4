import { z } from 'zod';
import { declareView } from '../declare';
import { listGates } from './history';
import { gatesQuery } from './query';
import { gateSummarySchema } from './types';

export default declareView({
  summary: 'List gates, each with its latest check',
  query: gatesQuery,
  answer: z.object({ gates: z.array(gateSummarySchema) }),
  run: listGates,
});
