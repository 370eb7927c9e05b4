import { receiveBatch } from '@/lib/http/batch';
import { route } from '@/lib/http/route';
import { pushedSchema } from '@/lib/services/writing/push/answers';
import { sampleLine } from '@/lib/services/writing/push/schemas';

export const POST = route(
  {
    summary: 'Add a batch of samples, whole or not at all. It may be sent again',
    ownBody: { type: 'application/x-ndjson', schema: sampleLine, description: 'JSON Lines, one such sample a line.' },
    answer: pushedSchema,
  },
  ({ db, param, request }) => receiveBatch(db, param('id'), request),
);
