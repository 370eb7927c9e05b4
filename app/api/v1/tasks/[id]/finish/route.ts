import { route } from '@/lib/http/route';
import { finishedSchema } from '@/lib/services/writing/push/answers';
import { finishTask } from '@/lib/services/writing/push/finish';
import { finishBody } from '@/lib/services/writing/push/schemas';

export const POST = route(
  { summary: 'End a task and seal its report', body: finishBody, answer: finishedSchema },
  ({ db, param, body }) => finishTask(db, param('id'), body),
);
