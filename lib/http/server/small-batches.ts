/**
 * A script may send thousands of small batches, and Next takes longer to route one than the store takes to write it.
 * So those of the plainest form go straight to the function that their route calls.
 */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Pages } from './pages';

const SAMPLES_PATH = /^\/api\/v1\/tasks\/([^/?#]+)\/samples$/;

const load = () => Promise.all([import('../batch'), import('../responses'), import('../store')]);
let loaded: ReturnType<typeof load> | undefined;

/** False, with the request untouched, unless it states a small length. */
async function answered(id: string, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
  loaded ??= load();
  const [{ receiveBatch, SMALL_BATCH_BYTES }, { errorResponse }, { store }] = await loaded;
  const length = request.headers['content-length'];
  if (!(Number(length) <= SMALL_BATCH_BYTES)) return false;
  try {
    const pushed = await receiveBatch(await store(), id, { headers: { get: () => length! }, body: request });
    response.setHeader('content-type', 'application/json').end(JSON.stringify(pushed));
  } catch (error) {
    const refusal = errorResponse(error);
    response.writeHead(refusal.status, Object.fromEntries(refusal.headers)).end(await refusal.text());
  }
  return true;
}

/** It stands behind the guard, as `pages` does. */
export const withSmallBatches =
  (pages: Pages): Pages =>
  async (request, response) => {
    const id = request.method === 'POST' && SAMPLES_PATH.exec(request.url!)?.[1];
    if (!id || !(await answered(decodeURIComponent(id), request, response))) await pages(request, response);
  };
