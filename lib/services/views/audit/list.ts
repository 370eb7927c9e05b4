import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { type AuditRow, countAudit, readAudit, readDeletions } from '@/db/queries/audit';
import { ACTIONS } from '@/lib/domain/audit';
import { DEFINITION_KINDS } from '@/lib/domain/definitions';
import { storedName } from '@/lib/domain/names';
import { resolvePeriod } from '@/lib/domain/periods';
import { actorSchema } from '@/lib/services/reading/schemas';
import { pageNumber } from '../catalogue/query';
import { optional, periodFields } from '../query-fields';

const PAGE_SIZE = 100;
export const SUBJECTS = ['tasks', 'sets', ...DEFINITION_KINDS] as const;

export const auditQuery = z.object({
  action: optional(z.enum(ACTIONS)).describe('Only this action.'),
  kind: optional(z.enum(SUBJECTS)).describe('Only what was done to this kind of thing.'),
  id: optional(storedName).describe('Only what was done to the task, set or definition with this id.'),
  author: optional(storedName).describe('Only what was done under this name.'),
  ...periodFields,
  page: pageNumber.describe(`Which ${PAGE_SIZE} entries to list.`),
});

export const auditSchema = z.object({
  total: z.number(),
  page: z.number(),
  page_size: z.number(),
  entries: z.array(
    z.object({
      at: z.string(),
      by: actorSchema,
      action: z.enum(ACTIONS),
      kind: z.enum(SUBJECTS),
      id: z.string(),
      detail: z.string().nullable().describe("A task's system, the fields that an edit changed, or a check's outcome."),
      deleted: z.boolean().describe('What it is about was deleted, then or later.'),
    }),
  ),
});
export type Audit = z.infer<typeof auditSchema>;

export function entryOf({ done_at, author, via, action, kind, id, detail }: AuditRow) {
  return { at: new Date(done_at).toISOString(), by: { name: author, via }, action, kind, id, detail };
}

export async function listAudit(db: Reader, query: z.output<typeof auditQuery>): Promise<Audit> {
  const { page = 1 } = query;
  const period = resolvePeriod(query);
  const [total, rows] = await Promise.all([
    countAudit(db, query, period),
    readAudit(db, query, period, PAGE_SIZE, (page - 1) * PAGE_SIZE),
  ]);
  const deletions = rows.length > 0 ? await readDeletions(db, rows) : [];
  const entries = rows.map((row) => ({
    ...entryOf(row),
    deleted: deletions.some(({ kind, id, key }) => kind === row.kind && id === row.id && key >= row.key),
  }));
  return { total, page, page_size: PAGE_SIZE, entries };
}
