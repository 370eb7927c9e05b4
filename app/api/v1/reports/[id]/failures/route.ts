import { z } from 'zod';
import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { DOWNLOAD_FORMATS, downloadSamples } from '@/lib/services/reading/samples/download';
import { sampleFilter } from '@/lib/services/reading/samples/query';
import { openTask } from '@/lib/services/reading/task/open-task';

const failuresQuery = sampleFilter.extend({ format: z.enum(DOWNLOAD_FORMATS).default('json') });

export const GET = route({ query: failuresQuery }, async ({ db, param, query }) => {
  const opened = await openTask(db, param('id'));
  const { partial, text } = downloadSamples(db, opened, query, query.format);
  const name = `${opened.task.id}-${query.show ?? 'failures'}${partial ? '-partial' : ''}`;
  return download(name, query.format, text, { 'steelyard-partial': String(partial) });
});
