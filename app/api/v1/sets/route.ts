import { LIMITS } from '@/lib/domain/limits';
import { setSummarySchema } from '@/lib/domain/saved-set';
import { withBody } from '@/lib/http/body';
import { change } from '@/lib/http/change';
import { route } from '@/lib/http/route';
import { viewRoute } from '@/lib/http/view-route';
import { saveSetBody } from '@/lib/services/views/sets/save';
import sets from '@/lib/services/views/sets/sets.view';

export const GET = viewRoute('/sets', sets);

export const POST = route(
  {
    summary: 'Save a selection of samples or items as a set',
    ownBody: { type: 'application/json', schema: saveSetBody },
    answer: setSummarySchema,
    creates: true,
  },
  async ({ request }) => {
    const saved = await withBody(request, LIMITS.requestBytes, (body) => change('saveSet', 'medium', body));
    return Response.json(saved, { status: 201 });
  },
);
