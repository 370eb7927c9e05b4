import { z } from 'zod';
import { LIMITS } from '@/lib/domain/limits';
import { typedName } from '@/lib/domain/names';
import { bodyPieces, bodyText } from '@/lib/http/body';
import { route } from '@/lib/http/route';
import { viewRoute } from '@/lib/http/view-route';
import { authorOf } from '@/lib/http/viewer-header';
import reviews from '@/lib/services/views/reviews/reviews.view';
import { addReviewLines, reviewedSchema } from '@/lib/services/writing/reviews/add';
import { parseReviewLines, reviewLine } from '@/lib/services/writing/reviews/lines';
import { importSentReviews } from '@/lib/services/writing/reviews/sheet';

export const GET = viewRoute('/reports/{id}/reviews', reviews);

export const POST = route(
  {
    summary: 'Add marks and notes to samples, whole or not at all. They may be sent again',
    query: z.object({
      author: typedName.optional().describe("Who reviews, on a local server. A shared one takes the token's name."),
      sheet: typedName
        .optional()
        .describe("The body is instead a filled-in CSV or xlsx download, and this is the file's name."),
    }),
    ownBody: { type: 'application/x-ndjson', schema: reviewLine, description: 'JSON Lines, one such review a line.' },
    answer: reviewedSchema,
  },
  async ({ db, param, query, request }) => {
    const author = authorOf(request.headers, query.author);
    if (query.sheet)
      return importSentReviews(db, param('id'), query.sheet, bodyPieces(request, LIMITS.batchBytes), author);
    const lines = parseReviewLines(await bodyText(request, LIMITS.batchBytes));
    return addReviewLines(db, param('id'), lines, author);
  },
);
