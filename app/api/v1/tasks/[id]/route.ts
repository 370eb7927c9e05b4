import { route } from '@/lib/http/route';
import { requireTask, taskState } from '@/lib/services/reading/task/find';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { archiveBody, startBody } from '@/lib/services/writing/push/schemas';
import { startTask } from '@/lib/services/writing/push/start';
import { archiveTask, deleteTask } from '@/lib/services/writing/standing/standing';

export const GET = route({}, async ({ db, param }) => {
  const task = await requireTask(db, param('id'));
  return { id: task.id, ...taskState(task) };
});

export const PUT = route({ body: startBody }, async ({ db, param, body }) => {
  await refuseDemoStore(db);
  const started = await startTask(db, param('id'), body);
  return Response.json(started, { status: started.created ? 201 : 200 });
});

export const PATCH = route({ body: archiveBody }, ({ db, param, body }) => archiveTask(db, param('id'), body.archived));

export const DELETE = route({}, ({ db, param }) => deleteTask(db, param('id')));
