import type { Reader } from '@/db/executor';
import { readResultSpan } from '@/db/queries/task-list';
import { dayOf } from '@/lib/domain/periods';

export interface Days {
  from: string;
  to: string;
}

/** The days of the first and the last counted task: what "all time" comes to. Null while there are none. */
export async function resultDays(db: Reader, zone: string): Promise<Days | null> {
  const span = await readResultSpan(db);
  return span && { from: dayOf(span.first, zone), to: dayOf(span.last, zone) };
}
