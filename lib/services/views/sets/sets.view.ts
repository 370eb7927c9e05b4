import { z } from 'zod';
import { setSummarySchema, sizeOfSet } from '@/lib/domain/saved-set';
import { formatCount } from '@/lib/view/format';
import { declareView } from '../declare';
import { listSets } from './set';
import { originText } from './words';

export default declareView({
  summary: 'List the saved sets',
  query: z.object({}),
  answer: z.object({ sets: z.array(setSummarySchema) }),
  run: listSets,
  command: {
    description: 'List the saved sets, the newest first, with where each came from.',
    examples: ['set list'],
    text: ({ sets }) =>
      sets.length === 0
        ? ['No set is saved yet.']
        : [
            [
              ['Set', 'Items', 'Saved', 'From'],
              ...sets.map((set) => [set.name, formatCount(sizeOfSet(set)), set.created_at, originText(set.origin)]),
            ],
          ],
  },
});
