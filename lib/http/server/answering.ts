import { AsyncLocalStorage } from 'node:async_hooks';
import type { ServerResponse } from 'node:http';
import { availableParallelism } from 'node:os';
import type { Reader } from '@/db/executor';
import { keepingAnswers } from '@/lib/services/answers/keeping';
import type { Question } from '@/lib/services/answers/questions';
import { startPool } from '@/lib/services/workers/pool';
import { served } from '../served';

/** With two, one slow question leaves a worker ready for the others. Each has one connection to the store. */
const WORKERS = { kept: 2, most: Math.min(availableParallelism() + 2, 8) };

/** Next gives a page no sign that its reader has left, so a request's response goes along with it here. */
export const responding = new AsyncLocalStorage<ServerResponse>();

/** Answers what pages and routes `ask`. Returns what stops the workers. */
export function startAnswering(db: Reader): () => Promise<void> {
  const pool = startPool<Question, Buffer>('answer', WORKERS);
  const answer = keepingAnswers(db, pool.run);
  served.steelyardAnswer = (question) => {
    const response = responding.getStore();
    return answer(question, () => !response?.destroyed);
  };
  return pool.close;
}
