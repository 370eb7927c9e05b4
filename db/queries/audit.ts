import { count, type SQL, sql } from 'drizzle-orm';
import type { Action, Actor, Subject } from '@/lib/domain/audit';
import type { Reader, Writer } from '../executor';
import { type Bounds, rowsOf, select, within } from '../sql';
import { auditEntries } from '../sqlite/schema';

export type AuditRow = typeof auditEntries.$inferSelect;
export type Deed = Pick<AuditRow, 'action' | 'kind' | 'id' | 'detail'>;

const { key, done_at, author, action, kind, id } = auditEntries;

/** Call it in the transaction that does them, so that neither is kept without the other. */
export async function recordDeeds(tx: Writer, { name, via }: Actor, deeds: readonly Deed[]): Promise<void> {
  if (deeds.length === 0) return;
  const { last } = (await tx.get(select({ last: sql<number>`coalesce(max(${key}), 0)` }, sql`from ${auditEntries}`)))!;
  const now = Date.now();
  await tx.insert(
    auditEntries,
    deeds.map((deed, at) => ({ key: last + at + 1, done_at: now, author: name, via, ...deed })),
  );
}

export interface AuditFilter {
  action?: Action;
  kind?: Subject;
  id?: string;
  author?: string;
}

function matching(filter: AuditFilter, bounds: Bounds): SQL {
  const equal = Object.entries({ action, kind, id, author }).flatMap(([field, column]) => {
    const wanted = filter[field as keyof AuditFilter];
    return wanted === undefined ? [] : sql`${column} = ${wanted}`;
  });
  return sql`where ${sql.join([within(done_at, bounds), ...equal], sql` and `)}`;
}

/** Newest first. */
export function readAudit(db: Reader, filter: AuditFilter, bounds: Bounds, limit: number, offset: number) {
  return db.all(
    rowsOf(auditEntries, sql`${matching(filter, bounds)} order by ${key} desc limit ${limit} offset ${offset}`),
  );
}

/** The deletions of what these entries are about. */
export function readDeletions(db: Reader, about: readonly AuditRow[]): Promise<AuditRow[]> {
  const among = (field: 'kind' | 'id') => sql`${auditEntries[field]} in ${db.list(about.map((row) => row[field]))}`;
  return db.all(rowsOf(auditEntries, sql`where ${among('kind')} and ${among('id')} and ${action} = 'deleted'`));
}

export async function countAudit(db: Reader, filter: AuditFilter, bounds: Bounds): Promise<number> {
  return (await db.get(select({ count: count() }, sql`from ${auditEntries} ${matching(filter, bounds)}`)))!.count;
}

/** A check changes nothing about its gate. */
export function readLastChange(db: Reader, ofKind: Subject, ofId: string): Promise<AuditRow | undefined> {
  return db.get(
    rowsOf(
      auditEntries,
      sql`where ${kind} = ${ofKind} and ${id} = ${ofId} and ${action} <> 'checked' order by ${key} desc limit 1`,
    ),
  );
}
