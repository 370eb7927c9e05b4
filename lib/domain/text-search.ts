import type { Json } from './records';

/** Finds `text` as it stands, in either case. */
export const patternOf = (text: string) => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');

/** Looks in values, and not in the names of members. */
export function contains(value: Json, pattern: RegExp): boolean {
  if (typeof value !== 'object') return pattern.test(String(value));
  return value !== null && Object.values(value).some((member) => contains(member, pattern));
}
