import { taskRecord } from '@/lib/domain/record-schema';
import type { TaskRecord } from '@/lib/domain/records';
import { redactRecord } from '@/lib/domain/redact';
import { validate } from '@/lib/domain/validate';

/**
 * The record as the store will return it: redacted, and with nothing that JSON cannot hold, such as NaN. It is checked in
 * that form, which is also the one that an export has.
 */
export function storable(given: TaskRecord): TaskRecord {
  const record = JSON.parse(JSON.stringify(redactRecord(given)));
  validate(taskRecord, record);
  return record;
}
