import { LIMITS } from '@/lib/domain/limits';
import { bodyText } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { parseBatch } from '@/lib/services/writing/push/batch';
import { pushSamples } from '@/lib/services/writing/push/samples';

export const POST = route({}, async ({ db, param, request }) => {
  await refuseDemoStore(db);
  return pushSamples(db, param('id'), parseBatch(await bodyText(request, LIMITS.batchBytes)));
});
