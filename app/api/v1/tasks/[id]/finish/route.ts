import { route } from '@/lib/http/route';
import { finishTask } from '@/lib/services/writing/push/finish';
import { finishBody } from '@/lib/services/writing/push/schemas';

export const POST = route({ body: finishBody }, ({ db, param, body }) => finishTask(db, param('id'), body));
