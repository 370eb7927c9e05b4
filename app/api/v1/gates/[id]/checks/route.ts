import { route } from '@/lib/http/route';
import { checkGate } from '@/lib/services/views/gates/check';
import { gateHistory } from '@/lib/services/views/gates/history';
import { checkBody, historyQuery } from '@/lib/services/views/gates/query';

export const GET = route({ query: historyQuery }, ({ db, param, query }) => gateHistory(db, param('id'), query));

export const POST = route({ body: checkBody }, ({ db, param, body }) => checkGate(db, param('id'), body.report_id));
