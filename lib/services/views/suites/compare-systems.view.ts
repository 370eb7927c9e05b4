import { isDemoStore } from '@/db/queries/state';
import { HAND_OVER_FORMATS, writeDocument } from '@/lib/view/document/write';
import { declareView } from '../declare';
import { compareSystems } from './compare-systems';
import { systemsQuery } from './query';
import { differenceRows, systemsCsv, systemsDocument } from './systems-export';
import { systemsComparisonSchema } from './systems-types';

export default declareView({
  summary: 'Compare two systems on every dataset that they share',
  query: systemsQuery,
  answer: systemsComparisonSchema,
  run: compareSystems,
  download: {
    formats: HAND_OVER_FORMATS,
    async make(db, query, format) {
      const comparison = await compareSystems(db, query);
      const text =
        format === 'csv'
          ? systemsCsv(comparison)
          : writeDocument(systemsDocument(comparison), format, await isDemoStore(db));
      return { name: 'comparison', text };
    },
  },
  command: {
    description:
      'Compare two systems, or two tasks, on every dataset that they share and on their mean. Differences are B minus A.',
    arguments: ['a', 'b'],
    examples: ['compare-systems llama3-8b-bf16 llama3-8b-w4g128', 'compare-systems nightly-41 nightly-42 --format md'],
    text: (own) => [
      `A: ${own.a.label}`,
      `B: ${own.b.label}`,
      '',
      ...own.reasons,
      ...(own.columns.length > 0 ? ['', differenceRows(own)] : []),
    ],
  },
});
