import { z } from 'zod';
import { LIMITS } from '@/lib/domain/limits';
import { withBody } from '@/lib/http/body';
import { change, sizeOfBody } from '@/lib/http/change';
import { route } from '@/lib/http/route';
import { requireTask, taskState, taskStateSchema } from '@/lib/services/reading/task/find';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { startedSchema } from '@/lib/services/writing/push/answers';
import { archiveBody, startBody } from '@/lib/services/writing/push/schemas';
import { archiveTask } from '@/lib/services/writing/standing/standing';

export const GET = route(
  {
    summary: "Show a task's status and when it was last heard from",
    answer: taskStateSchema.extend({ id: z.string() }),
  },
  async ({ db, param }) => {
    const task = await requireTask(db, param('id'));
    return { id: task.id, ...taskState(task) };
  },
);

export const PUT = route(
  {
    summary: 'Start a task. The same request again changes nothing',
    ownBody: { type: 'application/json', schema: startBody },
    answer: startedSchema,
    creates: true,
  },
  async ({ db, param, request }) => {
    await refuseDemoStore(db);
    const started = await withBody(request, LIMITS.requestBytes, (body) =>
      change('start', sizeOfBody(body), param('id'), body),
    );
    return Response.json(started, { status: started.created ? 201 : 200 });
  },
);

export const PATCH = route(
  {
    summary: 'Archive or restore a task',
    body: archiveBody,
    answer: z.object({ task_id: z.string(), archived: z.boolean() }),
  },
  ({ db, param, body, by }) => archiveTask(db, param('id'), body.archived, by),
);

export const DELETE = route(
  {
    summary: 'Delete a task, unless a gate check rests on it',
    answer: z.object({
      task_id: z.string(),
      deleted: z.literal(true),
      reviews: z.number().describe('How many went with it.'),
    }),
  },
  ({ param, by }) => change('deleteTask', 'medium', param('id'), by),
);
