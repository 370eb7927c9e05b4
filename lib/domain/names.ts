import { z } from 'zod';
import { throughFirstFault } from './first-fault';
import { LIMITS } from './limits';

/** A name of any length, as an export may hold one. */
export const storedName = z
  .string()
  .min(1, 'is empty')
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'has a control character');

/** The name of a task, system, dataset, subset, metric, goal or gate. */
export const name = storedName.max(LIMITS.nameLength, `is longer than the limit of ${LIMITS.nameLength} characters`);

/** A name that a person typed, where a space at either end is a slip. */
export const typedName = z.string().trim().pipe(name);

/** Reads the same in a message. */
const PROTO_STAND_IN = '__proto__\u200B';

function renamed<Value>(value: Value, from: string, to: string): Value {
  if (typeof value !== 'object' || value === null || !Object.hasOwn(value, from)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key === from ? to : key, member])) as Value;
}

/** A record whose keys are users' text. `z.record` alone drops the key `__proto__` without a word. */
export function keyedBy<Value extends z.ZodType>(key: z.ZodString, value: Value) {
  function shortened(given: unknown) {
    if (typeof given !== 'object' || given === null || Array.isArray(given)) return given;
    const faulty = throughFirstFault(
      Object.entries(given),
      ([own, member]) => z.validate(key, own) && z.validate(value, member),
    );
    return faulty ? Object.fromEntries(faulty) : given;
  }
  return z
    .preprocess((given) => renamed(shortened(given), '__proto__', PROTO_STAND_IN), z.record(key, value))
    .overwrite((record) => renamed(record, PROTO_STAND_IN, '__proto__'));
}
