import { z } from 'zod';
import { declareView } from '../declare';
import { RANKING_FORMATS, rankingFile } from './export';
import { goalQuery } from './query';
import { goalViewSchema } from './types';
import { datasetView } from './view';

export default declareView({
  summary: "Rank a dataset's arms on its primary metric",
  query: goalQuery.extend({ name: z.string() }),
  answer: goalViewSchema,
  run: (db, { name, ...query }) => datasetView(db, name, query),
  download: {
    formats: RANKING_FORMATS,
    make: async (db, { name, ...query }, format) => rankingFile(await datasetView(db, name, query), format),
  },
});
