import type { z } from 'zod';
import type { Db } from '@/db/executor';
import { LIMITS } from '@/lib/domain/limits';
import { validate } from '@/lib/domain/validate';
import { parseJson } from '@/lib/importers/parsing/json';
import { bodyText } from './body';
import { errorResponse } from './responses';
import { store } from './store';

interface Call<Query, Body> {
  db: Db;
  request: Request;
  /** A dynamic segment of the path, by its folder's name. */
  param(name: string): string;
  query: Query;
  body: Body;
}

/**
 * Makes a route handler: it validates the query and the JSON body, and answers with what `handle` returns, as JSON
 * unless that is a `Response`. Access has been checked before any route is reached.
 */
export function route<Query = undefined, Body = undefined>(
  schemas: { query?: z.ZodType<Query>; body?: z.ZodType<Body> },
  handle: (call: Call<Query, Body>) => unknown,
) {
  const handler = async (request: Request, context: { params: Promise<Record<string, string>> }): Promise<Response> => {
    try {
      const params = await context.params;
      const stated = [...new URL(request.url).searchParams].filter(([, value]) => value !== '');
      const query = schemas.query && validate(schemas.query, Object.fromEntries(stated));
      const json =
        schemas.body && parseJson((await bodyText(request, LIMITS.requestBytes)) || '{}', 'The request body');
      const body = schemas.body && validate(schemas.body, json);
      const result = await handle({
        db: await store(),
        request,
        param: (name) => params[name]!,
        query: query!,
        body: body!,
      });
      return result instanceof Response ? result : Response.json(result);
    } catch (error) {
      return errorResponse(error);
    }
  };
  // The OpenAPI document is made from these.
  return Object.assign(handler, { schemas });
}
