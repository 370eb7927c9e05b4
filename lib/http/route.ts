import { z } from 'zod';
import type { Db } from '@/db/executor';
import type { Actor } from '@/lib/domain/audit';
import { LIMITS } from '@/lib/domain/limits';
import { validate } from '@/lib/domain/validate';
import type { FileFormat } from '@/lib/services/views/declare';
import { jsonIn } from '@/lib/services/writing/sent-body';
import { withBody } from './body';
import { errorResponse } from './responses';
import { store } from './store';
import { actorOf, requireRole } from './viewer-header';

interface Call<Query, Body> {
  db: Db;
  request: Request;
  /** Who sent it. */
  by: Actor;
  /** A dynamic segment of the path, by its folder's name. */
  param(name: string): string;
  query: Query;
  body: Body;
}

/** What a route takes and gives. Requests are checked against this, and the OpenAPI document is made from it. */
export interface Operation<Query = unknown, Body = unknown, Answer = unknown> {
  summary: string;
  /** Its fields come from the address: the query string and the path's dynamic segments. */
  query?: z.ZodType<Query>;
  /** A short JSON body. One that may be long is an `ownBody`, which is read where the change is made. */
  body?: z.ZodType<Body>;
  /** A body that the handler reads or checks itself. */
  ownBody?: { type: string; schema: z.ZodType; description?: string };
  /** The JSON of a success. */
  answer?: z.ZodType<Answer>;
  /** Each line of a success that is JSON Lines. */
  lines?: z.ZodType;
  /** The formats that it can be downloaded in. */
  files?: readonly FileFormat[];
  /** It answers 201 where it made something new. */
  creates?: boolean;
  /** It shows nothing stored, and so needs no role. */
  open?: boolean;
}

const jsonOnly = z.object({ format: z.enum(['json']).optional() });

/**
 * Makes a route handler: it validates the query and the JSON body, and answers with what `handle` returns, as JSON
 * unless that is a `Response`. The guard has checked access, so a request without its mark is refused.
 */
export function route<Query = undefined, Body = undefined, Answer = never>(
  operation: Operation<Query, Body, Answer>,
  handle: (call: Call<Query, Body>) => Promise<NoInfer<Answer> | Response>,
) {
  const handler = async (request: Request, context: { params: Promise<Record<string, string>> }): Promise<Response> => {
    try {
      if (!operation.open) requireRole(request.headers);
      const params = await context.params;
      const stated = [...new URL(request.url).searchParams].filter(([, value]) => value !== '');
      const address = { ...Object.fromEntries(stated), ...params };
      if (!operation.files?.length) validate(jsonOnly, address);
      const query = operation.query && validate(operation.query, address);
      const body =
        operation.body &&
        validate(operation.body, await withBody(request, LIMITS.shortRequestBytes, async (sent) => jsonIn(sent)));
      const result = await handle({
        db: await store(),
        request,
        by: actorOf(request.headers),
        param: (name) => params[name]!,
        query: query!,
        body: body!,
      });
      return result instanceof Response ? result : Response.json(result);
    } catch (error) {
      return errorResponse(error);
    }
  };
  return Object.assign(handler, { operation });
}
