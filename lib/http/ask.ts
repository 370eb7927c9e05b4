import { deserialize } from 'node:v8';
import type { AnswerTo, ArgumentsOf, Question, QuestionName } from '@/lib/services/answers/questions';
import { served } from './served';
import { store } from './store';

async function bytesOf(question: Question): Promise<Buffer> {
  if (process.env.NODE_ENV === 'production') return served.steelyardAnswer!(question);
  // In development an edit to a service must show at once, which neither a worker nor a kept answer would let it.
  else return (await import('@/lib/services/answers/work-out')).workOut(await store(), question);
}

/** How pages and routes read the store. The answer is a kept one that still stands, or a worker makes it. */
export async function ask<Name extends QuestionName>(name: Name, ...args: ArgumentsOf<Name>): Promise<AnswerTo<Name>> {
  return deserialize(await bytesOf({ name, args }));
}
