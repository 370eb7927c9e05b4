import { z } from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { apiHref } from '@/lib/view/links';
import manifest from '../../package.json';
import { CONTENT_TYPES } from './responses';
import type { Operation } from './route';

/** Handlers made by `route`: by path, with parameters in braces, then by method. */
export type Routes = Record<string, Record<string, { operation: Operation }>>;

const problem = z.object({
  error: z.string().describe('What went wrong, and where.'),
  code: z.string(),
  field: z.string().optional(),
  line: z.int().optional(),
});

function parametersOf(path: string, query: Operation['query']) {
  const fields: Record<string, z.ZodType> = { ...(query as z.ZodObject | undefined)?.shape };
  const inPath: string[] = path.match(/(?<=\{)\w+/g) ?? [];
  const inQuery = Object.entries(fields)
    .filter(([name]) => !inPath.includes(name))
    .map(([name, field]) => [
      name,
      field.meta({ description: field.description, param: { required: !field.safeParse(undefined).success } }),
    ]);
  return {
    path: z.object(Object.fromEntries(inPath.map((name) => [name, fields[name] ?? z.string()]))),
    query: z.object(Object.fromEntries(inQuery)),
  };
}

function successOf({ answer, lines, files = [] }: Operation) {
  const content: Record<string, { schema: z.ZodType }> = {};
  for (const format of files) content[CONTENT_TYPES[format].split(';')[0]!] = { schema: z.string() };
  if (lines) content['application/x-ndjson'] = { schema: lines.describe('One of these on each line.') };
  if (answer) content['application/json'] = { schema: answer };
  return content;
}

function describe(path: string, method: string, operation: Operation): ZodOpenApiOperationObject {
  const { summary, query, ownBody, creates } = operation;
  const body = ownBody ?? (operation.body && { type: 'application/json', schema: operation.body });
  const content = successOf(operation);
  return {
    operationId: `${method}${path.replaceAll('{', 'by_').replaceAll('}', '').replace(/\W/g, '_')}`,
    summary,
    requestParams: parametersOf(path, query),
    requestBody: body && {
      description: ownBody?.description,
      required: true,
      content: { [body.type]: { schema: body.schema } },
    },
    responses: {
      200: { description: 'The answer.', content },
      ...(creates && { 201: { description: 'Created.', content } }),
      default: { $ref: '#/components/responses/problem' },
    },
  };
}

export function openApiDocument(routes: Routes) {
  const paths: ZodOpenApiPathsObject = {};
  for (const [path, handlers] of Object.entries(routes)) {
    const methods = Object.entries(handlers).map(([method, { operation }]) => [
      method.toLowerCase(),
      describe(path, method.toLowerCase(), operation),
    ]);
    paths[path] = Object.fromEntries(methods);
  }
  return createDocument(
    {
      openapi: '3.1.0',
      info: {
        title: 'Steelyard',
        version: manifest.version,
        description: 'A shared server needs a token. One on localhost needs none.',
      },
      servers: [{ url: apiHref([]) }],
      security: [{ token: [] }, {}],
      paths,
      components: {
        securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
        responses: { problem: { description: 'Refused.', content: { 'application/json': { schema: problem } } } },
      },
    },
    {
      allowEmptySchema: { custom: true },
      // A later version may add keys to an answer, which must not fail a generated client.
      override({ jsonSchema, io }) {
        if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
}
