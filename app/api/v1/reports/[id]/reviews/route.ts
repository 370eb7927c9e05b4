import { z } from 'zod';
import { LIMITS } from '@/lib/domain/limits';
import { typedName } from '@/lib/domain/names';
import { withBody } from '@/lib/http/body';
import { change, sizeOnTask } from '@/lib/http/change';
import { route } from '@/lib/http/route';
import { viewRoute } from '@/lib/http/view-route';
import { authorOf } from '@/lib/http/viewer-header';
import { requireTask } from '@/lib/services/reading/task/find';
import reviews from '@/lib/services/views/reviews/reviews.view';
import { reviewedSchema } from '@/lib/services/writing/reviews/add';
import { reviewLine } from '@/lib/services/writing/reviews/lines';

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
  ({ db, param, query: { author, sheet }, request }) =>
    withBody(request, LIMITS.batchBytes, async (body) => {
      // A few bytes of a workbook can unpack to many, and someone is waiting for each mark.
      const isSmall = !sheet && (await sizeOnTask(db, await requireTask(db, param('id')), body)) === 'small';
      return change(
        'review',
        isSmall ? 'small' : 'medium',
        param('id'),
        body,
        authorOf(request.headers, author),
        sheet,
      );
    }),
);
