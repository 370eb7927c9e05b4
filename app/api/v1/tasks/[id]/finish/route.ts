import { LIMITS } from '@/lib/domain/limits';
import { withBody } from '@/lib/http/body';
import { change, freeTask, sizeOnTask } from '@/lib/http/change';
import { route } from '@/lib/http/route';
import { finishedSchema } from '@/lib/services/writing/push/answers';
import { finishBody } from '@/lib/services/writing/push/schemas';

export const POST = route(
  {
    summary: 'End a task and seal its report',
    ownBody: { type: 'application/json', schema: finishBody },
    answer: finishedSchema,
  },
  ({ db, param, request }) =>
    withBody(request, LIMITS.requestBytes, async (body) => {
      const size = await sizeOnTask(db, await freeTask(db, param('id')), body);
      return change('finish', size, param('id'), body, size === 'small');
    }),
);
