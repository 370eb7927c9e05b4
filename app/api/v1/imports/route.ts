import { z } from 'zod';
import { route } from '@/lib/http/route';
import { receiveUpload, streamImport } from '@/lib/http/upload';
import { received } from '@/lib/services/workers/sent-error';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { runUpload } from '@/lib/services/writing/upload/run';

const query = z.strictObject({ preview: z.stringbool().optional() });

export const POST = route({ query }, async ({ db, request, query }) => {
  await refuseDemoStore(db);
  const { folder, options } = await receiveUpload(request);
  if (!query.preview) return streamImport(folder, { db: process.env.STEELYARD_DB!, options });
  const last = await runUpload(folder, { db: null, options });
  if (last.type === 'error') throw received(last);
  return last.type === 'preview' && last.preview;
});
