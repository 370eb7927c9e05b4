import { z } from 'zod';
import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { getReport } from '@/lib/services/reading/report/report';
import { reportMarkdown } from '@/lib/services/views/report/markdown';

export const GET = route(
  { query: z.object({ format: z.enum(['json', 'md']).optional() }) },
  async ({ db, param, query }) => {
    const report = await getReport(db, param('id'));
    if (!query.format) return report;
    const text = query.format === 'md' ? reportMarkdown(report) : `${JSON.stringify(report, null, 2)}\n`;
    return download(`${report.report_id}-report`, query.format, text);
  },
);
