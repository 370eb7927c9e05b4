import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { exportRanking } from '@/lib/services/views/goals/export';
import { rankingDownloadQuery } from '@/lib/services/views/goals/query';
import { goalView } from '@/lib/services/views/goals/view';

export const GET = route(
  { query: rankingDownloadQuery },
  async ({ db, param, query: { format = 'json', ...query } }) => {
    const view = await goalView(db, param('id'), query);
    return format === 'json' ? view : download(view.id, format, exportRanking(view, format));
  },
);
