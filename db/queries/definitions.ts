import { sql } from 'drizzle-orm';
import { DEFINITION_KINDS, type DefinitionKind, type Definitions } from '@/lib/domain/definitions';
import type { Reader, Writer } from '../executor';
import { rowsOf, upsert } from '../sql';
import { definitions } from '../sqlite/schema';

export async function readDefinitions(db: Reader): Promise<Definitions> {
  const rows = await db.all(rowsOf(definitions, sql`order by ${definitions.kind}, ${definitions.id}`));
  const read = Object.fromEntries(DEFINITION_KINDS.map((kind) => [kind, new Map()])) as Definitions;
  for (const { kind, id, body } of rows) read[kind].set(id, JSON.parse(body));
  return read;
}

/** The names under `settings: { ignore }`. */
export async function readIgnoredSettings(db: Reader): Promise<string[]> {
  const row = await db.get(
    rowsOf(definitions, sql`where ${definitions.kind} = 'settings' and ${definitions.id} = 'ignore'`),
  );
  return JSON.parse(row?.body ?? '[]');
}

export async function writeDefinition(tx: Writer, kind: DefinitionKind, id: string, body: object): Promise<void> {
  const text = JSON.stringify(body);
  await tx.run(upsert(definitions, { kind, id, body: text }, ['kind', 'id'], { body: text }));
}

export async function eraseDefinition(tx: Writer, kind: DefinitionKind, id: string): Promise<boolean> {
  return (
    (await tx.run(sql`delete from ${definitions} where ${definitions.kind} = ${kind} and ${definitions.id} = ${id}`)) >
    0
  );
}
