import { z } from 'zod';
import { declareView } from '../declare';
import { search, searchHitSchema, searchQuery } from './search';

export default declareView({
  summary: 'Find metrics, goals, datasets and tasks by name',
  query: searchQuery,
  answer: z.object({ hits: z.array(searchHitSchema) }),
  run: search,
});
