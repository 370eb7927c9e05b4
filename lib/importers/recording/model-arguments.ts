import type { Json, JsonObject } from '@/lib/domain/records';
import { answerSettings, fingerprint } from './settings';

const LONGEST_PATH = 40;
/** The number of repeats, and the revision, which is a setting of its own. */
const STATED_ELSEWHERE = /^(?:n|num_return_sequences|revision)$/;

/** The settings that change answers among several sets of arguments. A later set overrides an earlier one. */
export function mergedSettings(...sets: JsonObject[]): JsonObject {
  const entries = sets
    .flatMap(Object.entries)
    .filter(([key, value]) => !STATED_ELSEWHERE.test(key) && value !== 'auto');
  return answerSettings(Object.fromEntries(entries));
}

/** A checkpoint's path, short enough for an arm's label and still its own. */
export function shortPath(path: Json | undefined): string | null {
  if (typeof path !== 'string') return null;
  if (path.length <= LONGEST_PATH) return path;
  return `${(path.split('/').findLast(Boolean) ?? '').slice(-LONGEST_PATH)} (${fingerprint(path)})`;
}

/** A model's revision, unless it only names the default branch. */
export function pinnedRevision(revision: Json | undefined): string | null {
  return typeof revision === 'string' && !['', 'main', 'master'].includes(revision) ? revision : null;
}
