import type { Json, JsonObject } from '@/lib/domain/records';
import type { Folder } from '../finding/folders';
import { asArray, asNumber, asObject, asText, readJson } from '../parsing/json';
import { readLogEnd } from '../parsing/log';
import { TEST_OUTPUT_BYTES } from '../recording/agents';
import { listing, type Notes } from '../recording/notes';

export const VERIFIER_FILE = /^verifier\/(?:ctrf\.json|reward-details\.json|test-stdout\.txt)$/;

async function readOptional(files: Folder, name: string, notes: Notes): Promise<JsonObject> {
  const file = files.get(`verifier/${name}`);
  return asObject(file && (await notes.attempt("A verifier's details are not shown", () => readJson(file))));
}

/** The tests that failed, and the end of what they printed. */
export async function testOutput(files: Folder, notes: Notes): Promise<string[]> {
  const tests = asArray(asObject((await readOptional(files, 'ctrf.json', notes)).results).tests).map(asObject);
  const failed = tests.flatMap(({ name, status }) => (status === 'failed' ? String(name) : []));
  return [
    failed.length > 0 ? `Failed tests (${failed.length} of ${tests.length}): ${listing(failed)}` : '',
    await readLogEnd(files.get('verifier/test-stdout.txt'), TEST_OUTPUT_BYTES),
  ];
}

export interface RewardDetail {
  reward: string;
  /** Undefined where a program gave the reward, and null for a judge that is not named. */
  judge?: string | null;
  explanation: string;
}

/** A reward has one grader, a list of them, or groups of them at any depth. */
function gradersIn(given: Json | undefined): JsonObject[] {
  if (Array.isArray(given)) return given.flatMap(gradersIn);
  const grader = asObject(given);
  return grader.kind === 'group'
    ? asArray(grader.components).flatMap((part) => gradersIn(asObject(part).detail))
    : [grader];
}

/** What Reward Kit says of each reward: who gave it, and the criteria that fell short or come with a reason. */
export async function rewardDetails(files: Folder, notes: Notes): Promise<RewardDetail[]> {
  return Object.entries(await readOptional(files, 'reward-details.json', notes)).flatMap(([reward, given]) =>
    gradersIn(given).map(({ kind, judge, criteria }) => ({
      reward,
      judge: kind === 'llm' || kind === 'agent' ? asText(asObject(judge).model ?? asObject(judge).agent) : undefined,
      explanation: asArray(criteria)
        .map(asObject)
        .filter(({ value, reasoning }) => asText(reasoning) || (asNumber(value) ?? 1) < 1)
        .map(({ name, value, reasoning }) => `${asText(name)}: ${asNumber(value)}. ${asText(reasoning) ?? ''}`.trim())
        .join('\n'),
    })),
  );
}
