import { z } from 'zod';
import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { requireTask } from '@/lib/services/reading/task/find';
import { exportText } from '@/lib/services/workers/exports';

const query = z.object({ task: z.string().optional(), format: z.enum(['jsonl']).optional() });

export const GET = route(
  { summary: 'Download tasks and definitions in a form that imports again', query, files: ['jsonl'] },
  async ({ db, request }) => {
    const ids = new URL(request.url).searchParams.getAll('task').filter(Boolean);
    for (const id of ids) await requireTask(db, id);
    return download('steelyard-export', 'jsonl', exportText({ ids }));
  },
);
