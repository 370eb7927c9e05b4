import { setSummarySchema } from '@/lib/domain/saved-set';
import { route } from '@/lib/http/route';
import { viewRoute } from '@/lib/http/view-route';
import { saveSet, saveSetBody } from '@/lib/services/views/sets/save';
import sets from '@/lib/services/views/sets/sets.view';

export const GET = viewRoute('/sets', sets);

export const POST = route(
  {
    summary: 'Save a selection of samples or items as a set',
    body: saveSetBody,
    answer: setSummarySchema,
    creates: true,
  },
  async ({ db, body }) => Response.json(await saveSet(db, body), { status: 201 }),
);
