import { sql } from 'drizzle-orm';
import { DEFINITION_KINDS, type DefinitionKind, type Definitions } from '@/lib/domain/definitions';
import type { Reader, Writer } from '../executor';

export async function readDefinitions(db: Reader): Promise<Definitions> {
  const rows = await db.all<{ kind: DefinitionKind; id: string; body: string }>(
    sql`select kind, id, body from definitions order by kind, id`,
  );
  const definitions = Object.fromEntries(DEFINITION_KINDS.map((kind) => [kind, new Map()])) as Definitions;
  for (const { kind, id, body } of rows) definitions[kind].set(id, JSON.parse(body));
  return definitions;
}

/** The names under `settings: { ignore }`. */
export async function readIgnoredSettings(db: Reader): Promise<string[]> {
  const row = await db.get<{ body: string }>(
    sql`select body from definitions where kind = 'settings' and id = 'ignore'`,
  );
  return JSON.parse(row?.body ?? '[]');
}

export async function writeDefinition(tx: Writer, kind: DefinitionKind, id: string, body: object): Promise<void> {
  await tx.run(sql`
    insert into definitions (kind, id, body) values (${kind}, ${id}, ${JSON.stringify(body)})
    on conflict (kind, id) do update set body = excluded.body`);
}

export async function eraseDefinition(tx: Writer, kind: DefinitionKind, id: string): Promise<boolean> {
  return (await tx.run(sql`delete from definitions where kind = ${kind} and id = ${id}`)) > 0;
}
