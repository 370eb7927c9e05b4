import { count, sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import { rowsOf, select, update } from '../sql';
import { loginFailures, sessions, tokens } from '../sqlite/schema';

export type TokenRow = typeof tokens.$inferSelect;

export function insertToken(tx: Writer, token: TokenRow): Promise<void> {
  return tx.insert(tokens, [token]);
}

export function allTokens(db: Reader): Promise<TokenRow[]> {
  return db.all(rowsOf(tokens, sql`order by ${tokens.created_at}, ${tokens.id}`));
}

export function activeToken(db: Reader, hash: string): Promise<TokenRow | undefined> {
  return db.get(rowsOf(tokens, sql`where ${tokens.hash} = ${hash} and ${tokens.revoked_at} is null`));
}

export async function markRevoked(tx: Writer, id: string, now: number): Promise<void> {
  await tx.run(update(tokens, { revoked_at: now }, sql`${tokens.id} = ${id}`));
}

export function sessionToken(db: Reader, hash: string, now: number): Promise<TokenRow | undefined> {
  return db.get(
    rowsOf(
      tokens,
      sql`join ${sessions} on ${tokens.id} = ${sessions.token_id}
      where ${sessions.hash} = ${hash} and ${sessions.expires_at} > ${now} and ${tokens.revoked_at} is null`,
    ),
  );
}

export async function insertSession(tx: Writer, session: typeof sessions.$inferSelect, now: number): Promise<void> {
  await tx.run(sql`delete from ${sessions} where ${sessions.expires_at} <= ${now}`);
  await tx.insert(sessions, [session]);
}

export async function deleteSession(tx: Writer, hash: string): Promise<void> {
  await tx.run(sql`delete from ${sessions} where ${sessions.hash} = ${hash}`);
}

export async function countFailures(db: Reader, client: string, since: number): Promise<number> {
  const recent = sql`from ${loginFailures} where ${loginFailures.client} = ${client} and ${loginFailures.failed_at} > ${since}`;
  return (await db.get(select({ count: count() }, recent)))!.count;
}

export async function insertFailure(tx: Writer, client: string, now: number, keepSince: number): Promise<void> {
  await tx.run(sql`delete from ${loginFailures} where ${loginFailures.failed_at} <= ${keepSince}`);
  await tx.insert(loginFailures, [{ client, failed_at: now }]);
}
