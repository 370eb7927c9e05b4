import { Problem } from '@/lib/domain/errors';
import { errorResponse } from '@/lib/http/responses';
import { findView, viewRoute } from '@/lib/http/view-route';
import { apiHref } from '@/lib/view/links';

/** Every view's route. A script that mistypes a path gets JSON like any other error, not the page for browsers. */
async function answer(request: Request, context: { params: Promise<{ path: string[] }> }): Promise<Response> {
  const [version, ...segments] = (await context.params).path;
  const found = version === 'v1' && findView(segments);
  if (!found) {
    const message = `There is no route ${request.method} ${new URL(request.url).pathname}. ${apiHref(['openapi.json'])} lists them all.`;
    return errorResponse(new Problem('not_found', message));
  }
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return new Response(null, { status: 405, headers: { allow: 'GET, HEAD' } });
  return viewRoute(found.path, (await found.load()).default)(request, { params: Promise.resolve(found.params) });
}

export const GET = answer;
export const POST = answer;
export const PUT = answer;
export const PATCH = answer;
export const DELETE = answer;
