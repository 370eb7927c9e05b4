import { z } from 'zod';
import { route } from '@/lib/http/route';
import { viewRoute } from '@/lib/http/view-route';
import { deleteSet } from '@/lib/services/views/sets/save';
import set from '@/lib/services/views/sets/set.view';

export const GET = viewRoute('/sets/{name}', set);

export const DELETE = route(
  { summary: 'Remove a set. No result is touched', answer: z.object({ deleted: z.boolean() }) },
  async ({ db, param, by }) => {
    await deleteSet(db, param('name'), by);
    return { deleted: true };
  },
);
