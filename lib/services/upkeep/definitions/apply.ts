import { z } from 'zod';
import type { Db, Reader, Writer } from '@/db/executor';
import { eraseDefinition, readDefinitions, writeDefinition } from '@/db/queries/definitions';
import { readRecordedNames } from '@/db/queries/metrics';
import {
  DEFINITION_KINDS,
  type DefinitionKind,
  type DefinitionsDocument,
  definitionsDocument,
} from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { nearestName } from '@/lib/domain/nearest';
import { validate } from '@/lib/domain/validate';
import { regroupArms } from './regroup';

/** Entries read `goals.news-topics`. `superseded` are those that replaced another text, `skipped` those that did not. */
export const applyResultSchema = z.object({
  added: z.array(z.string()),
  unchanged: z.array(z.string()),
  superseded: z.array(z.string()),
  skipped: z.array(z.string()),
  notes: z.array(z.string()),
});
export type ApplyResult = z.infer<typeof applyResultSchema>;

export async function writeDefinitions(tx: Writer, document: DefinitionsDocument, existing: 'keep' | 'replace') {
  const stored = await readDefinitions(tx);
  const result: ApplyResult = { added: [], unchanged: [], superseded: [], skipped: [], notes: [] };
  for (const kind of DEFINITION_KINDS) {
    for (const [id, body] of Object.entries<object>(document[kind] ?? {})) {
      const old = stored[kind].get(id);
      const differs = existing === 'replace' ? 'superseded' : 'skipped';
      const outcome = !old ? 'added' : JSON.stringify(old) === JSON.stringify(body) ? 'unchanged' : differs;
      if (outcome === 'added' || outcome === 'superseded') await writeDefinition(tx, kind, id, body);
      result[outcome].push(`${kind}.${id}`);
    }
  }
  if ([...result.added, ...result.superseded].includes('settings.ignore')) {
    for (const name of await regroupArms(tx))
      result.notes.push(`settings.ignore: no run has a setting "${name}" that tells arms apart.`);
  }
  return result;
}

async function notesOn(db: Reader, { metrics, goals, gates }: DefinitionsDocument): Promise<string[]> {
  const known = await readRecordedNames(db);
  const notes = new Set<string>();
  function check(owner: string, noun: 'dataset' | 'metric', name: string) {
    const names = known[`${noun}s`];
    if (names.includes(name)) return;
    const nearest = nearestName(name, names);
    notes.add(
      `${owner}: the ${noun} "${name}" has no results yet.${nearest ? ` The nearest name is "${nearest}".` : ''}`,
    );
  }
  for (const id of Object.keys(metrics ?? {})) check(`metrics.${id}`, 'metric', id);
  for (const [id, goal] of Object.entries(goals ?? {})) {
    for (const dataset of goal.datasets) check(`goals.${id}`, 'dataset', dataset);
    const weighed = Object.entries(goal.weighs ?? {}).flatMap(([metric, axis]) => (axis === false ? [] : metric));
    for (const metric of [goal.decides, ...weighed, ...(goal.tie_break ?? [])]) check(`goals.${id}`, 'metric', metric);
  }
  for (const [id, gate] of Object.entries(gates ?? {})) {
    for (const condition of gate.require) {
      check(`gates.${id}`, 'dataset', condition.dataset);
      check(`gates.${id}`, 'metric', condition.metric);
    }
  }
  return [...notes];
}

/** Adds or replaces the document's definitions, all or none. Those that it does not name stay. */
export async function applyDefinitions(
  db: Db,
  input: unknown,
  existing: 'keep' | 'replace' = 'replace',
): Promise<ApplyResult> {
  const document = validate(definitionsDocument, input);
  const result = await db.write((tx) => writeDefinitions(tx, document, existing));
  return { ...result, notes: [...result.notes, ...(await notesOn(db, document))] };
}

export async function deleteDefinition(db: Db, kind: DefinitionKind, id: string): Promise<void> {
  await db.write(async (tx) => {
    if (!(await eraseDefinition(tx, kind, id))) throw new Problem('not_found', `There is no ${kind}.${id}.`);
    if (kind === 'settings') await regroupArms(tx);
  });
}

/** The other sections are left out while they are empty. */
const ALWAYS_LISTED: DefinitionKind[] = ['metrics', 'goals', 'gates'];

export async function exportDefinitions(db: Reader): Promise<DefinitionsDocument> {
  const stored = await readDefinitions(db);
  const listed = DEFINITION_KINDS.filter((kind) => stored[kind].size > 0 || ALWAYS_LISTED.includes(kind));
  return Object.fromEntries(listed.map((kind) => [kind, Object.fromEntries(stored[kind])]));
}
