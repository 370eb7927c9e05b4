import { declareView } from '../declare';
import { matrixCsv } from './export';
import { matrix } from './matrix';
import { matrixQuery } from './query';
import { matrixSchema } from './types';

export default declareView({
  summary: 'Show systems against datasets',
  query: matrixQuery,
  answer: matrixSchema,
  run: (db, query) => matrix(db, query),
  download: {
    formats: ['csv'],
    make: async (db, query) => ({ name: 'matrix', text: await matrixCsv(db, query) }),
  },
});
