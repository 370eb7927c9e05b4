import { change } from '@/lib/http/change';
import { route } from '@/lib/http/route';
import { viewRoute } from '@/lib/http/view-route';
import checks from '@/lib/services/views/gates/checks.view';
import { checkBody } from '@/lib/services/views/gates/query';
import { gateCheckSchema } from '@/lib/services/views/gates/types';

export const GET = viewRoute('/gates/{id}/checks', checks);

export const POST = route(
  {
    summary: 'Check a report and keep the check. The answer is 200 either way: read "passed"',
    body: checkBody,
    answer: gateCheckSchema,
  },
  ({ param, body, by }) => change('checkGate', 'medium', param('id'), body.report_id, by),
);
