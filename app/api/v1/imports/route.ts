import { z } from 'zod';
import { route } from '@/lib/http/route';
import { receiveUpload, streamImport } from '@/lib/http/upload';
import { received } from '@/lib/services/workers/sent-error';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { uploadEventSchema, uploadPreviewSchema } from '@/lib/services/writing/upload/answers';
import { runUpload } from '@/lib/services/writing/upload/run';

const query = z.strictObject({ preview: z.stringbool().optional() });

const upload = z.object({
  options: z.string().optional().describe('The flags of `steelyard import`, as JSON.'),
  files: z.array(z.file()),
});

export const POST = route(
  {
    summary: 'Import result files. The answer is JSON Lines of progress, then the outcome; a preview is JSON',
    query,
    ownBody: { type: 'multipart/form-data', schema: upload },
    answer: uploadPreviewSchema,
    lines: uploadEventSchema,
  },
  async ({ db, request, query, by }) => {
    await refuseDemoStore(db);
    const { folder, options } = await receiveUpload(request);
    const job = { db: process.env.STEELYARD_DB!, options: { ...options, by } };
    if (!query.preview) return streamImport(folder, job);
    const last = await runUpload(folder, { ...job, isPreview: true });
    if (last.type === 'error') throw received(last);
    if (last.type !== 'preview') throw new Error('The preview ended without an answer.');
    return last.preview;
  },
);
