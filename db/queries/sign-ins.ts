import { sql } from 'drizzle-orm';
import type { AccessRule } from '@/lib/domain/roles';
import type { Reader, Writer } from '../executor';
import { rowsOf, update, upsert } from '../sql';
import { accessRules, signIns } from '../sqlite/schema';

export type SignInRow = typeof signIns.$inferSelect;

export function readAccessRules(db: Reader): Promise<AccessRule[]> {
  return db.all(rowsOf(accessRules, sql`order by ${accessRules.kind}, ${accessRules.value}`));
}

export async function writeAccessRule(tx: Writer, rule: AccessRule): Promise<void> {
  await tx.run(upsert(accessRules, rule, ['kind', 'value'], { role: rule.role }));
}

export async function eraseAccessRule(tx: Writer, { kind, value }: Omit<AccessRule, 'role'>): Promise<boolean> {
  const named = sql`${accessRules.kind} = ${kind} and ${accessRules.value} = ${value}`;
  return (await tx.run(sql`delete from ${accessRules} where ${named}`)) > 0;
}

export function readSignIn(db: Reader, hash: string, now: number): Promise<SignInRow | undefined> {
  return db.get(rowsOf(signIns, sql`where ${signIns.hash} = ${hash} and ${signIns.expires_at} > ${now}`));
}

/** The most lately confirmed first. */
export function readSignIns(db: Reader, now: number): Promise<SignInRow[]> {
  return db.all(rowsOf(signIns, sql`where ${signIns.expires_at} > ${now} order by ${signIns.confirmed_at} desc`));
}

export async function addSignIn(tx: Writer, row: SignInRow): Promise<void> {
  await tx.run(sql`delete from ${signIns} where ${signIns.expires_at} <= ${row.confirmed_at}`);
  await tx.insert(signIns, [row]);
}

export async function changeSignIn(tx: Writer, hash: string, changes: Partial<SignInRow>): Promise<void> {
  await tx.run(update(signIns, changes, sql`${signIns.hash} = ${hash}`));
}

/** True for the one caller that is now to ask the provider about this sign-in, as it was read. */
export async function claimAsking(tx: Writer, { hash, due_at, asking_until }: SignInRow, until: number) {
  const unchanged = sql`${signIns.hash} = ${hash} and ${signIns.due_at} = ${due_at} and ${signIns.asking_until} = ${asking_until}`;
  return (await tx.run(update(signIns, { asking_until: until }, unchanged))) > 0;
}

export async function eraseSignIn(tx: Writer, hash: string): Promise<void> {
  await tx.run(sql`delete from ${signIns} where ${signIns.hash} = ${hash}`);
}
