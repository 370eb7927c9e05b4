import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { changedItems, downloadChangedItems } from '@/lib/services/views/compare/items';
import { changedItemsDownloadQuery } from '@/lib/services/views/compare/query';

export const GET = route({ query: changedItemsDownloadQuery }, async ({ db, query: { format = 'json', ...query } }) => {
  if (format === 'json') return changedItems(db, query);
  return download(
    `${query.a}-to-${query.b}-${query.change ?? 'changed'}`,
    format,
    await downloadChangedItems(db, query, format),
  );
});
