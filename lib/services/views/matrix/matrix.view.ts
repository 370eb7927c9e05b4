import { declareView } from '../declare';
import { matrix } from './matrix';
import { matrixQuery } from './query';
import { matrixSchema } from './types';

export default declareView({
  summary: 'Show systems against datasets',
  query: matrixQuery,
  answer: matrixSchema,
  run: matrix,
});
