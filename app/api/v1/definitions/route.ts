import { z } from 'zod';
import { definitionsDocument } from '@/lib/domain/definitions';
import { LIMITS } from '@/lib/domain/limits';
import { bodyText } from '@/lib/http/body';
import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { applyDefinitions, applyResultSchema, exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { definitionsYaml, parseDefinitions } from '@/lib/services/upkeep/definitions/yaml';

export const GET = route(
  {
    summary: "Show the project's metric descriptions, goals and gates",
    query: z.object({ format: z.enum(['json', 'yaml']).optional() }),
    answer: definitionsDocument,
    files: ['yaml'],
  },
  async ({ db, query }) => {
    const document = await exportDefinitions(db);
    return query.format === 'yaml' ? download('steelyard', 'yaml', definitionsYaml(document)) : document;
  },
);

export const POST = route(
  {
    summary: 'Add or replace definitions, all or none',
    ownBody: { type: 'application/yaml', schema: definitionsDocument },
    answer: applyResultSchema,
  },
  async ({ db, request, by }) =>
    applyDefinitions(db, parseDefinitions(await bodyText(request, LIMITS.requestBytes), 'The request body'), by),
);
