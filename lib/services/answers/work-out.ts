import { serialize } from 'node:v8';
import type { Reader } from '@/db/executor';
import { QUESTIONS, type Question } from './questions';

type Functions = Record<string, (db: Reader, ...args: unknown[]) => Promise<unknown>>;

/** The answer as bytes, whose size is known, and from which each asker makes a copy of its own. */
export async function workOut(db: Reader, { name, args }: Question): Promise<Buffer> {
  const functions = (await QUESTIONS[name]()) as unknown as Functions;
  return serialize(await functions[name]!(db, ...args));
}
