import { z } from 'zod';
import { isDemoStore } from '@/db/queries/state';
import { HAND_OVER_FORMATS } from '@/lib/view/document/write';
import { declareView } from '../declare';
import { rankingFile } from './export';
import { listingFields, withListing } from './listing';
import { goalQuery } from './query';
import { goalViewSchema } from './types';
import { datasetView } from './view';

export default declareView({
  summary: "Rank a dataset's arms on its primary metric",
  query: goalQuery.extend({ ...listingFields, name: z.string() }),
  answer: goalViewSchema,
  run: async (db, { name, ...query }) => withListing(await datasetView(db, name, query), query),
  download: {
    formats: HAND_OVER_FORMATS,
    make: async (db, { name, ...query }, format) =>
      rankingFile(withListing(await datasetView(db, name, query), query), format, await isDemoStore(db)),
  },
});
