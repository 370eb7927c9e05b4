import { z } from 'zod';
import { validate } from '@/lib/domain/validate';
import { route } from '@/lib/http/route';
import { getSample } from '@/lib/services/reading/samples/page';
import { sampleFilter } from '@/lib/services/reading/samples/query';
import { openTask } from '@/lib/services/reading/task/open-task';

export const GET = route({ query: sampleFilter }, async ({ db, param, query }) => {
  const position = validate(z.coerce.number().int(), param('position'), 'position');
  return getSample(db, await openTask(db, param('id')), position, query);
});
