import { hash } from 'node:crypto';
import type { Json, JsonObject } from '@/lib/domain/records';
import { withoutOperational, withoutOperationalOfTask } from '@/lib/domain/settings';
import { isObject } from '../parsing/json';

const LONGEST_READABLE = 40;
/** A section up to this long keeps its members, so that a label can name one and a project can ignore one. */
const LONGEST_SECTION = 400;

/** Six characters that tell values apart, whatever the order of their keys. */
export function fingerprint(value: Json, length = 6): string {
  const inOrder = (_: string, part: unknown) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  const text = typeof value === 'object' ? JSON.stringify(value, inOrder) : JSON.stringify(value);
  return hash('sha256', text).slice(0, length);
}

/** Only a fingerprint of a question is stored, so that pairing reads no text. */
export const questionKey = (question: Json) => fingerprint(question, 16);

/**
 * The arguments that may change a model's answers. One that is not known counts, because pooling two different arms
 * gives a wrong number and splitting one does not. Values too long for an arm's label become fingerprints.
 * `own` matches the names, whole and in snake case, that a format adds to the shared list of those that do not.
 */
export function answerSettings(args: JsonObject, own?: RegExp): JsonObject {
  return labelled(withoutOperational(args, own));
}

/** As `answerSettings`, for a task's own arguments, where a name such as `region` says nothing of the engine. */
export function taskSettings(args: JsonObject, own?: RegExp): JsonObject {
  return labelled(withoutOperationalOfTask(args, own));
}

function labelled(args: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, labelValue(value)]));
}

function labelValue(value: Json): Json {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (isObject(value) && JSON.stringify(value).length <= LONGEST_SECTION) return labelled(value);
  const readable = typeof value === 'string' && value.length <= LONGEST_READABLE && !value.includes('\n');
  return readable ? value : fingerprint(value);
}
