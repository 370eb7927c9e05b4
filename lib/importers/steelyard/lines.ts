import { z } from 'zod';
import { name, storedName } from '@/lib/domain/names';
import { storedRecord } from '@/lib/domain/record-schema';
import { VERDICTS } from '@/lib/domain/review';
import { anyObject, sample } from '@/lib/domain/sample-schema';
import { setMemberSchema, setSummarySchema } from '@/lib/domain/saved-set';

/**
 * An export is JSON Lines: the opening, the definitions, then each task followed by its runs, and each run by its
 * samples, and then by the task's reviews. Then come the saved sets, each followed by its items.
 * The last line counts the lines, so that a file that was cut off is told from a whole one.
 */
export const EXPORT_VERSION = 2;
export const OPENING = '{"steelyard_export":';

/** Whatever a date can hold: a task without a stated time has that of its files, which may be any. */
const time = z.int().min(-8.64e15).max(8.64e15);

/** It finds its sample again by name and content. */
const review = z.object({
  ...{ dataset: storedName, subset: z.string().nullable(), item: z.string(), repeat: z.uint32(), content: name },
  ...{ metric: storedName.nullable(), verdict: z.enum(VERDICTS).nullable(), score: z.number().nullable() },
  ...{ note: z.string().nullable(), blind: z.int().min(0).max(1), author: name, created_at: time },
});

export const exportLine = z.discriminatedUnion('type', [
  z.object({ type: z.literal('definitions'), document: anyObject() }),
  z.object({ type: z.literal('run'), dataset: name }),
  sample.extend({ type: z.literal('sample') }),
  z
    .object({
      type: z.literal('task'),
      id: storedName,
      digest: z.string().min(1).nullable(),
      source_key: name.nullable(),
      superseded_by: storedName.nullable(),
      /** Only on a task that the importers of store format 1 read. */
      reread_as: z.array(z.string()).optional(),
      archived: z.boolean(),
      dated_at: time,
      finished_at: time.nullable(),
      record: storedRecord,
    })
    .refine((task) => task.digest !== null || task.record.status === 'running', {
      path: ['digest'],
      error: 'is missing',
    }),
  z.object({ type: z.literal('review'), review }),
  z.object({ type: z.literal('set'), set: setSummarySchema }),
  z.object({ type: z.literal('set_items'), items: z.array(setMemberSchema) }),
  z.object({ type: z.literal('end'), lines: z.int() }),
]);

export type ExportLine = z.infer<typeof exportLine>;
