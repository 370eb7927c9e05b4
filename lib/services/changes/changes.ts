/** Every write that a request can make costly. Each takes and gives plain data, so that a worker can make it. */
import type { Db } from '@/db/executor';
import type { Actor } from '@/lib/domain/audit';
import type { DefinitionKind } from '@/lib/domain/definitions';
import { LIMITS } from '@/lib/domain/limits';
import { validate } from '@/lib/domain/validate';
import { applyDefinitions, deleteDefinition, putDefinition } from '../upkeep/definitions/apply';
import { parseDefinitions } from '../upkeep/definitions/yaml';
import { checkGate } from '../views/gates/check';
import { saveSet, saveSetBody } from '../views/sets/save';
import { pushAtOnce } from '../writing/push/at-once';
import { finishInSteps, finishTask } from '../writing/push/finish';
import { pushInSteps } from '../writing/push/large-batch';
import { finishBody, startBody } from '../writing/push/schemas';
import { startTask } from '../writing/push/start';
import { addReviewLines } from '../writing/reviews/add';
import { parseReviewLines } from '../writing/reviews/lines';
import { importSentReviews } from '../writing/reviews/sheet';
import { BODY, bytesIn, eachLines, jsonIn, type SentBody, textIn } from '../writing/sent-body';
import { deleteTask } from '../writing/standing/standing';
import { finishDeletions } from '../writing/steps/erase';

type PutOptions = Parameters<typeof putDefinition>[4];

export const CHANGES = {
  start: (db: Db, id: string, body: SentBody) => startTask(db, id, validate(startBody, jsonIn(body))),
  pushAtOnce,
  push: async (db: Db, id: string, body: SentBody) =>
    (await pushAtOnce(db, id, body)) ?? pushInSteps(db, id, eachLines(body)),
  finish: (db: Db, id: string, body: SentBody, isSmall: boolean) =>
    (isSmall ? finishTask : finishInSteps)(db, id, validate(finishBody, jsonIn(body))),
  deleteTask,
  finishDeletions,
  review: (db: Db, id: string, body: SentBody, author: string, sheet?: string) =>
    sheet
      ? importSentReviews(db, id, sheet, bytesIn(body), author)
      : addReviewLines(db, id, parseReviewLines(textIn(body), '', LIMITS.reviewsPerRequest), author),
  saveSet: (db: Db, body: SentBody) => saveSet(db, validate(saveSetBody, jsonIn(body))),
  checkGate,
  applyDefinitions: (db: Db, body: SentBody, by: Actor) =>
    applyDefinitions(db, parseDefinitions(textIn(body), BODY), by),
  putDefinition: (db: Db, kind: DefinitionKind, id: string, body: SentBody, options: PutOptions, by: Actor) =>
    putDefinition(db, kind, id, jsonIn(body), options, by),
  deleteDefinition,
};

export type ChangeName = keyof typeof CHANGES;
export type ArgumentsOf<Name extends ChangeName> =
  Parameters<(typeof CHANGES)[Name]> extends [Db, ...infer Rest] ? Rest : never;
export type OutcomeOf<Name extends ChangeName> = Awaited<ReturnType<(typeof CHANGES)[Name]>>;

export interface Change {
  name: ChangeName;
  args: unknown[];
}

export async function makeChange(db: Db, { name, args }: Change): Promise<unknown> {
  return (CHANGES[name] as (db: Db, ...args: unknown[]) => Promise<unknown>)(db, ...args);
}
