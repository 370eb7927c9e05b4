import { z } from 'zod';
import { isDemoStore } from '@/db/queries/state';
import { HAND_OVER_FORMATS } from '@/lib/view/document/write';
import { declareView } from '../declare';
import { rankingFile } from './export';
import { listingFields, withListing } from './listing';
import { goalQuery } from './query';
import { rankingText } from './text';
import { goalViewSchema } from './types';
import { goalView } from './view';

export default declareView({
  summary: 'Say which arm to ship, and why',
  query: goalQuery.extend({ ...listingFields, id: z.string().describe("The goal's id.") }),
  answer: goalViewSchema,
  run: async (db, { id, ...query }) => withListing(await goalView(db, id, query), query),
  download: {
    formats: HAND_OVER_FORMATS,
    make: async (db, { id, ...query }, format) =>
      rankingFile(withListing(await goalView(db, id, query), query), format, await isDemoStore(db)),
  },
  command: {
    description:
      "Rank a goal's arms, test them against the leader and recommend one. The what-if options change nothing in the store.",
    arguments: ['id'],
    examples: [
      'goal news-topics',
      'goal news-topics --strategy frugal --period 30d',
      'goal --dataset gsm8k --format md',
      'goal news-topics --format html > decision.html',
    ],
    text: rankingText,
    notes: ({ notes }) => notes,
  },
});
