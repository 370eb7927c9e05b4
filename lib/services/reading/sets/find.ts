import type { Reader } from '@/db/executor';
import { readSavedSet, readSetSummaries } from '@/db/queries/saved-sets';
import { Problem, type ProblemCode } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import type { SavedSet } from '@/lib/domain/saved-set';

/** A set that only narrows a view is `invalid` when unknown, so that a page offers to drop it. */
export async function requireSet(db: Reader, name: string, code: ProblemCode = 'invalid'): Promise<SavedSet> {
  const set = await readSavedSet(db, name);
  if (set) return set;
  const known = (await readSetSummaries(db)).map((other) => other.name);
  throw new Problem(code, `There is no set ${JSON.stringify(name)}.${nearestHint(name, known)}`, { field: 'set' });
}

/** A subset that was run again by itself is a dataset of its own name, as in lm-evaluation-harness. */
export function membersOn({ members }: SavedSet, dataset: string) {
  const own = members.filter((member) => member.dataset === dataset);
  return own.length > 0
    ? own
    : members.filter(({ subset }) => subset === dataset).map((one) => ({ ...one, subset: null }));
}

export function notOn({ name, datasets }: SavedSet, asked: string): Problem {
  const held = datasets.map(({ dataset }) => dataset).join(', ');
  return new Problem('invalid', `The set ${JSON.stringify(name)} has items of ${held}, and none of ${asked}.`, {
    field: 'set',
  });
}

export async function setsOn(db: Reader, datasets: readonly string[]): Promise<string[]> {
  const sets = await readSetSummaries(db);
  return sets.filter((set) => set.datasets.some(({ dataset }) => datasets.includes(dataset))).map(({ name }) => name);
}
