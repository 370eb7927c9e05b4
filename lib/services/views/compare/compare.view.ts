import { isDemoStore } from '@/db/queries/state';
import { HAND_OVER_FORMATS, writeDocument } from '@/lib/view/document/write';
import { declareView } from '../declare';
import { SAMPLES_QUOTED, samplesField } from '../query-fields';
import { compare } from './compare';
import { comparisonCsv, comparisonDocument, hasChangedItems } from './export';
import { changedItems } from './items';
import { compareQuery } from './query';
import { comparisonText } from './text';
import { comparisonSchema } from './types';

export default declareView({
  summary: 'Test the difference between two tasks',
  query: compareQuery.extend({ samples: samplesField }),
  answer: comparisonSchema,
  run: compare,
  download: {
    formats: HAND_OVER_FORMATS,
    async make(db, { samples, ...query }, format) {
      const comparison = await compare(db, query);
      const name = `${query.a}-to-${query.b}${samples && format !== 'csv' ? '-with-samples' : ''}`;
      if (format === 'csv') return { name, text: comparisonCsv(comparison) };
      const isQuoted = samples && hasChangedItems(comparison);
      const changed = isQuoted ? await changedItems(db, { ...query, limit: SAMPLES_QUOTED }) : undefined;
      return { name, text: writeDocument(comparisonDocument(comparison, changed), format, await isDemoStore(db)) };
    },
  },
  command: {
    description: 'Compare two tasks on the items that they share. Differences are B minus A.',
    arguments: ['a', 'b'],
    examples: [
      'compare nightly-41 nightly-42',
      'compare nightly-41 nightly-42 --format html > comparison.html',
      'compare nightly-41 nightly-42 --items csv --change worse > regressions.csv',
    ],
    text: comparisonText,
  },
});
