import type { Reader } from '@/db/executor';
import type { TaskRow } from '@/db/rows';
import { type ArgumentsOf, type ChangeName, makeChange, type OutcomeOf } from '@/lib/services/changes/changes';
import { requireTask } from '@/lib/services/reading/task/find';
import type { SentBody } from '@/lib/services/writing/sent-body';
import { untilFree } from '@/lib/services/writing/steps/hold';
import { type Size, sizeOfTask } from '@/lib/services/writing/steps/size';
import { LARGE_BODY_BYTES } from './body';
import { served } from './served';
import { store } from './store';

const SMALL_BODY_BYTES = 16 * 1024;

/** How routes write. A small change is made here, as that is quicker than handing it over, and any other by a worker. */
export async function change<Name extends ChangeName>(name: Name, size: Size, ...args: ArgumentsOf<Name>) {
  // In development an edit to a service must show at once, which a worker would not let it.
  const isHere = size === 'small' || process.env.NODE_ENV !== 'production';
  const outcome = isHere ? makeChange(await store(), { name, args }) : served.steelyardChange!({ name, args }, size);
  return outcome as Promise<OutcomeOf<Name>>;
}

export function sizeOfBody(body: SentBody, smallBytes = SMALL_BODY_BYTES): Size {
  return body.size > LARGE_BODY_BYTES ? 'large' : body.size > smallBytes ? 'medium' : 'small';
}

/** Of work on all of a task with this body. */
export async function sizeOnTask(db: Reader, { key }: TaskRow, body: SentBody): Promise<Size> {
  const own = await sizeOfTask(db, key);
  return own === 'large' || sizeOfBody(body) === 'small' ? own : sizeOfBody(body);
}

/** The task, once no large write holds it. A change waits for that here, where it takes up no worker. */
export async function freeTask(db: Reader, id: string): Promise<TaskRow> {
  const task = await requireTask(db, id);
  await untilFree(db, task.key);
  return task;
}
