import { z } from 'zod';
import { declareView } from '../declare';
import { metricView, metricViewSchema } from './metric';
import { metricQuery } from './query';

export default declareView({
  summary: 'Show one metric, and where it is recorded',
  query: metricQuery.extend({ id: z.string() }),
  answer: metricViewSchema,
  run: (db, { id, ...query }) => metricView(db, id, query),
});
