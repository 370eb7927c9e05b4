import { z } from 'zod';
import { gateDefinition } from '@/lib/domain/definitions';
import { declareView } from '../declare';
import { gateHistory } from './history';
import { historyQuery } from './query';
import { pastCheckSchema } from './types';

export default declareView({
  summary: "List a gate's checks, newest first",
  query: historyQuery.extend({ id: z.string() }),
  answer: z.object({
    gate_id: z.string(),
    definition: gateDefinition.nullable(),
    total: z.number(),
    passed: z.number(),
    page: z.number(),
    per_page: z.number(),
    checks: z.array(pastCheckSchema),
  }),
  run: (db, { id, ...query }) => gateHistory(db, id, query),
});
