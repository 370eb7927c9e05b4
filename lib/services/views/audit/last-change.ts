import type { Reader } from '@/db/executor';
import { readLastChange } from '@/db/queries/audit';
import type { Subject } from '@/lib/domain/audit';
import { entryOf } from './list';

/** Who last changed a task or a definition, if anyone is known to have. */
export async function lastChange(db: Reader, kind: Subject, id: string) {
  const last = await readLastChange(db, kind, id);
  // A task that is here after a deletion is another one with the same id.
  return last && !(kind === 'tasks' && last.action === 'deleted') ? entryOf(last) : null;
}
