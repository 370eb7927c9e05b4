import { z } from 'zod';
import type { Db, Reader, Writer } from '@/db/executor';
import { type Deed, recordDeeds } from '@/db/queries/audit';
import { eraseDefinition, readDefinitions, writeSection } from '@/db/queries/definitions';
import { readRunRules } from '@/db/queries/systems';
import { DEFINITION_KINDS, type DefinitionKind, type DefinitionsDocument } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { isSameRules, type RunRules } from '@/lib/domain/systems';
import { validate } from '@/lib/domain/validate';
import { commandUser } from '../access/command-user';
import { notesOn } from './notes';
import { planRegrouping, type Regrouping, regroupArms } from './regroup';
import { sensibleDefinitions } from './sensible';
import { clashesAmong, notesOnSystems } from './systems';
import { requireVersion, versionOf } from './version';

/** Entries read `goals.news-topics`. `superseded` are those that replaced another text, `skipped` those that did not. */
export const applyResultSchema = z.object({
  added: z.array(z.string()),
  unchanged: z.array(z.string()),
  superseded: z.array(z.string()),
  skipped: z.array(z.string()),
  notes: z.array(z.string()),
});
export type ApplyResult = z.infer<typeof applyResultSchema>;

/** The names of the fields in which two definitions differ. A list of settings has none. */
function changedFields(old: object, body: object): string | null {
  if (Array.isArray(body)) return null;
  const [before, after] = [new Map(Object.entries(old)), new Map(Object.entries(body))];
  const fields = [...new Set([...after.keys(), ...before.keys()])];
  return fields.filter((field) => JSON.stringify(before.get(field)) !== JSON.stringify(after.get(field))).join(', ');
}

/** What takes long in a change of definitions, done before the store is locked. It holds while the rules are `before`. */
interface Rehearsal {
  before: RunRules;
  regrouping: Regrouping;
}

function rehearse(db: Db, change: (before: RunRules) => RunRules): Promise<Rehearsal> {
  return db.snapshot(async (moment) => {
    const before = await readRunRules(moment);
    return { before, regrouping: await planRegrouping(moment, before, change(before)) };
  });
}

const rehearseReplacing = (db: Db, { settings, systems }: DefinitionsDocument) =>
  rehearse(db, (before) => {
    for (const clash of clashesAmong(before.systems, systems, 'replace').values()) throw clash;
    return {
      ignored: settings?.ignore ?? before.ignored,
      systems: new Map([...before.systems, ...Object.entries(systems ?? {})]),
    };
  });

const stillHolding = (rehearsal: Rehearsal | undefined, rules: RunRules) =>
  rehearsal && isSameRules(rehearsal.before, rules) ? rehearsal.regrouping : undefined;

export async function writeDefinitions(
  tx: Writer,
  document: DefinitionsDocument,
  existing: 'keep' | 'replace',
  by = commandUser(),
  rehearsal?: Rehearsal,
) {
  const deeds: Deed[] = [];
  const stored = await readDefinitions(tx);
  const before = await readRunRules(tx);
  const result: ApplyResult = { added: [], unchanged: [], superseded: [], skipped: [], notes: [] };
  const ahead = stillHolding(rehearsal, before);
  const clashes = clashesAmong(stored.systems, ahead ? null : document.systems, existing);
  if (existing === 'replace') for (const clash of clashes.values()) throw clash;
  for (const kind of DEFINITION_KINDS) {
    const written = new Map<string, object>();
    for (const [id, body] of Object.entries<object>(document[kind] ?? {})) {
      if (kind === 'systems' && clashes.has(id)) {
        result.skipped.push(`${kind}.${id}`);
        result.notes.push(clashes.get(id)!.message);
        continue;
      }
      const old = stored[kind].get(id);
      const differs = existing === 'replace' ? 'superseded' : 'skipped';
      const outcome = !old ? 'added' : JSON.stringify(old) === JSON.stringify(body) ? 'unchanged' : differs;
      if (outcome === 'added' || outcome === 'superseded') {
        written.set(id, body);
        deeds.push({ action: old ? 'edited' : 'added', kind, id, detail: old ? changedFields(old, body) : null });
      }
      result[outcome].push(`${kind}.${id}`);
    }
    await writeSection(tx, kind, written);
  }
  await recordDeeds(tx, by, deeds);
  for (const name of await regroupArms(tx, before, ahead))
    result.notes.push(`settings.ignore: no run has a setting "${name}" that tells arms apart.`);
  return result;
}

async function withNotes(db: Reader, document: DefinitionsDocument, result: ApplyResult): Promise<ApplyResult> {
  return {
    ...result,
    notes: [...result.notes, ...(await notesOn(db, document)), ...(await notesOnSystems(db, document.systems))],
  };
}

/** Adds or replaces the document's definitions, all or none. Those that it does not name stay. */
export async function applyDefinitions(db: Db, input: unknown, by = commandUser()): Promise<ApplyResult> {
  const document = validate(sensibleDefinitions, input);
  const rehearsal = await rehearseReplacing(db, document);
  return withNotes(db, document, await db.write((tx) => writeDefinitions(tx, document, 'replace', by, rehearsal)));
}

/** Stores one definition. With `create` it must be new, and with `versions` the stored one must have one of them. */
export async function putDefinition(
  db: Db,
  kind: DefinitionKind,
  id: string,
  body: unknown,
  { create, versions }: { create?: boolean; versions?: string[] },
  by = commandUser(),
): Promise<ApplyResult & { version: string }> {
  const document = validate(sensibleDefinitions, { [kind]: { [id]: body } });
  const rehearsal = await rehearseReplacing(db, document);
  const result = await db.write(async (tx) => {
    await requireVersion(tx, kind, id, versions);
    if (create && (await readDefinitions(tx, [kind]))[kind].has(id))
      throw new Problem('conflict', `The id "${id}" is taken.`, { field: 'id' });
    return writeDefinitions(tx, document, 'replace', by, rehearsal);
  });
  return { ...(await withNotes(db, document, result)), version: versionOf(Object.values(document[kind]!)[0]) };
}

export async function deleteDefinition(
  db: Db,
  kind: DefinitionKind,
  id: string,
  versions?: string[],
  by = commandUser(),
): Promise<void> {
  const rehearsal = await rehearse(db, ({ ignored, systems }) => ({
    ignored: kind === 'settings' ? [] : ignored,
    systems: new Map([...systems].filter(([own]) => kind !== 'systems' || own !== id)),
  }));
  await db.write(async (tx) => {
    await requireVersion(tx, kind, id, versions);
    const before = await readRunRules(tx);
    if (!(await eraseDefinition(tx, kind, id))) throw new Problem('not_found', `There is no ${kind}.${id}.`);
    await recordDeeds(tx, by, [{ action: 'deleted', kind, id, detail: null }]);
    await regroupArms(tx, before, stillHolding(rehearsal, before));
  });
}

/** The other sections are left out while they are empty. */
const ALWAYS_LISTED: DefinitionKind[] = ['metrics', 'goals', 'gates'];

export async function exportDefinitions(db: Reader): Promise<DefinitionsDocument> {
  const stored = await readDefinitions(db);
  const listed = DEFINITION_KINDS.filter((kind) => stored[kind].size > 0 || ALWAYS_LISTED.includes(kind));
  return Object.fromEntries(listed.map((kind) => [kind, Object.fromEntries(stored[kind])]));
}
