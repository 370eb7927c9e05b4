import { z } from 'zod';

const texts = z.array(z.string());

const tablePreviewSchema = z.object({
  file: z.string(),
  headerRow: z.number().nullable(),
  columns: z.array(z.object({ label: z.string(), name: z.string(), use: z.string() })),
  verdicts: z.array(z.object({ word: z.string(), passes: z.boolean() })),
  rows: z.array(texts),
});

export const uploadPreviewSchema = z.object({
  sources: z.array(
    z.object({
      name: z.string(),
      format: z.string(),
      contents: z
        .object({ tasks: z.number(), samples: z.number(), systems: texts, datasets: texts })
        .nullable()
        .describe('Null if it is too large to be read only for a look.'),
      problem: z.string().nullable().describe('Why it cannot be imported as it stands.'),
      notes: texts,
      warnings: texts.describe(
        'What would not count after the import, as another source or a stored report has the same run.',
      ),
      tables: z.array(tablePreviewSchema),
    }),
  ),
  skipped: z.array(z.object({ name: z.string(), reason: z.string(), table: tablePreviewSchema.nullable() })),
});

const importedTasks = z.array(
  z.object({
    id: z.string(),
    system: z.string(),
    framework: z.string().nullable(),
    status: z.string(),
    datasets: texts,
    samples: z.number(),
  }),
);

const importResultSchema = z.object({
  added: importedTasks,
  unchanged: importedTasks,
  superseded: z.array(z.object({ id: z.string(), by: z.string() })),
  skipped: z.array(
    z.object({ name: z.string(), reason: z.string(), failed: z.boolean(), mendable: z.boolean().optional() }),
  ),
  notes: texts,
  ok: z.boolean(),
});

export const uploadEventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('progress'),
    name: z.string(),
    index: z.number(),
    sources: z.number(),
    samples: z.number(),
  }),
  z.object({ type: z.literal('waiting') }),
  z.object({ type: z.literal('done'), result: importResultSchema }),
  z.object({ type: z.literal('error'), error: z.string(), code: z.string() }),
]);
