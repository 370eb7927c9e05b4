import { sql } from 'drizzle-orm';
import type { SavedSet, SetSummary } from '@/lib/domain/saved-set';
import { compressPieces, decompress } from '@/lib/packing/compress';
import type { Reader, Writer } from '../executor';
import { pick, rowsOf, select } from '../sql';
import { savedSets } from '../sqlite/schema';

/** The newest first. */
export async function readSetSummaries(db: Reader): Promise<SetSummary[]> {
  const rows = await db.all(
    select(pick(savedSets, 'summary'), sql`from ${savedSets} order by ${savedSets.created_at} desc, ${savedSets.name}`),
  );
  return rows.map(({ summary }) => JSON.parse(summary));
}

export async function readSavedSet(db: Reader, name: string): Promise<SavedSet | undefined> {
  const row = await db.get(rowsOf(savedSets, sql`where ${savedSets.name} = ${name}`));
  return row && { ...JSON.parse(row.summary), members: JSON.parse(await decompress(row.items)) };
}

/** It takes a while for a large set, so make it before the store is locked. */
export async function savedSetRow({ members, ...summary }: SavedSet): Promise<typeof savedSets.$inferSelect> {
  const items = await compressPieces([JSON.stringify(members)]);
  return { name: summary.name, created_at: Date.parse(summary.created_at), summary: JSON.stringify(summary), items };
}

/** False where a set has that name already. */
export async function addSavedSet(tx: Writer, row: typeof savedSets.$inferSelect): Promise<boolean> {
  if (await tx.get(sql`select 1 from ${savedSets} where ${savedSets.name} = ${row.name}`)) return false;
  await tx.insert(savedSets, [row]);
  return true;
}

export async function eraseSavedSet(tx: Writer, name: string): Promise<boolean> {
  return (await tx.run(sql`delete from ${savedSets} where ${savedSets.name} = ${name}`)) > 0;
}
