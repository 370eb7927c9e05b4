import { LIMITS } from '@/lib/domain/limits';
import { bodyText } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { pushedSchema } from '@/lib/services/writing/push/answers';
import { parseBatch } from '@/lib/services/writing/push/batch';
import { pushSamples } from '@/lib/services/writing/push/samples';
import { sampleLine } from '@/lib/services/writing/push/schemas';

export const POST = route(
  {
    summary: 'Add a batch of samples, whole or not at all. It may be sent again',
    ownBody: { type: 'application/x-ndjson', schema: sampleLine, description: 'JSON Lines, one such sample a line.' },
    answer: pushedSchema,
  },
  async ({ db, param, request }) => {
    await refuseDemoStore(db);
    return pushSamples(db, param('id'), parseBatch(await bodyText(request, LIMITS.batchBytes)));
  },
);
