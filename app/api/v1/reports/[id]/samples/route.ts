import { route } from '@/lib/http/route';
import { samplePage } from '@/lib/services/reading/samples/page';
import { samplePageQuery } from '@/lib/services/reading/samples/query';
import { openTask } from '@/lib/services/reading/task/open-task';

export const GET = route({ query: samplePageQuery }, async ({ db, param, query }) =>
  samplePage(db, await openTask(db, param('id')), query),
);
