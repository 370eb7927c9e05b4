import { z } from 'zod';
import { LIMITS } from '@/lib/domain/limits';
import { typedName } from '@/lib/domain/names';
import { bodyText } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { authorOf } from '@/lib/http/viewer-header';
import { addReviewLines, reviewedSchema } from '@/lib/services/writing/reviews/add';
import { parseReviewLines, reviewLine } from '@/lib/services/writing/reviews/lines';

export const POST = route(
  {
    summary: 'Add marks and notes to samples, whole or not at all. They may be sent again',
    query: z.object({
      author: typedName.optional().describe("Who reviews, on a local server. A shared one takes the token's name."),
    }),
    ownBody: { type: 'application/x-ndjson', schema: reviewLine, description: 'JSON Lines, one such review a line.' },
    answer: reviewedSchema,
  },
  async ({ db, param, query, request }) => {
    const lines = parseReviewLines(await bodyText(request, LIMITS.batchBytes));
    return addReviewLines(db, param('id'), lines, authorOf(request.headers, query.author));
  },
);
