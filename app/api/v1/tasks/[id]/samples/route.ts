import { LIMITS } from '@/lib/domain/limits';
import { withBody } from '@/lib/http/body';
import { change, freeTask, sizeOfBody } from '@/lib/http/change';
import { route } from '@/lib/http/route';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { pushedSchema } from '@/lib/services/writing/push/answers';
import { sampleLine } from '@/lib/services/writing/push/schemas';

const SMALL_BATCH_BYTES = 256 * 1024;

export const POST = route(
  {
    summary: 'Add a batch of samples, whole or not at all. It may be sent again',
    ownBody: { type: 'application/x-ndjson', schema: sampleLine, description: 'JSON Lines, one such sample a line.' },
    answer: pushedSchema,
  },
  async ({ db, param, request }) => {
    await refuseDemoStore(db);
    return withBody(request, LIMITS.batchBytes, async (body) => {
      const size = sizeOfBody(body, SMALL_BATCH_BYTES);
      if (size !== 'small') await freeTask(db, param('id'));
      return change('push', size, param('id'), body);
    });
  },
);
