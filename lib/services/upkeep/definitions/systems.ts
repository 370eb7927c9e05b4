/** What the `systems` section needs beyond its schema: checks against the other systems and against the record. */
import type { Reader } from '@/db/executor';
import { readRecordedSystems } from '@/db/queries/systems';
import type { DefinitionsDocument } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { nearestName } from '@/lib/domain/nearest';
import { clashOf, matchPattern, type Systems } from '@/lib/domain/systems';

type Given = DefinitionsDocument['systems'];

/** A problem for each given system that stands for a name which another would too, by id. */
export function clashesAmong(stored: Systems, given: Given, existing: 'keep' | 'replace'): Map<string, Problem> {
  const written = Object.entries(given ?? {}).filter(([id]) => existing === 'replace' || !stored.has(id));
  const all = new Map([...stored, ...written]);
  const problems = new Map<string, Problem>();
  for (const [id] of written) {
    const clash = clashOf(all, id);
    if (!clash) continue;
    const message = `systems.${id}.matches: the name "${clash.name}" matches two systems, ${id} and ${clash.other}. Give it to one of them.`;
    problems.set(id, new Problem('invalid', message, { field: `systems.${id}.matches` }));
  }
  return problems;
}

export async function notesOnSystems(db: Reader, given: Given): Promise<string[]> {
  if (!given) return [];
  const recorded = await readRecordedSystems(db);
  return Object.entries(given).flatMap(([id, { matches = [] }]) =>
    (matches.length > 0 ? matches : [id])
      .filter((pattern) => !recorded.some((name) => matchPattern(pattern, name)))
      .map((pattern) => {
        const nearest = nearestName(pattern, recorded);
        return `systems.${id}: no task was recorded as "${pattern}" yet.${nearest ? ` The nearest name is "${nearest}".` : ''}`;
      }),
  );
}
