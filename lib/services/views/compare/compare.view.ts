import { declareView } from '../declare';
import { compare } from './compare';
import { compareQuery } from './query';
import { comparisonText } from './text';
import { comparisonSchema } from './types';

export default declareView({
  summary: 'Test the difference between two tasks',
  query: compareQuery,
  answer: comparisonSchema,
  run: compare,
  command: {
    description: 'Compare two tasks on the items that they share. Differences are B minus A.',
    arguments: ['a', 'b'],
    examples: [
      'compare nightly-41 nightly-42',
      'compare nightly-41 nightly-42 --items csv --change worse > regressions.csv',
    ],
    text: comparisonText,
  },
});
