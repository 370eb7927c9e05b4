import { declareView } from '../declare';
import { CHANGED_ITEMS_FORMATS, changedItems, downloadChangedItems } from './items';
import { changedItemsQuery } from './query';
import { changedItemsSchema } from './types';

export default declareView({
  summary: 'List the items on which two tasks differ',
  query: changedItemsQuery,
  answer: changedItemsSchema,
  run: changedItems,
  download: {
    formats: CHANGED_ITEMS_FORMATS,
    make: async (db, query, format) => ({
      name: `${query.a}-to-${query.b}-${query.change ?? 'changed'}`,
      text: await downloadChangedItems(db, query, format),
    }),
  },
});
