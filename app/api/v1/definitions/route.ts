import { z } from 'zod';
import { definitionsDocument } from '@/lib/domain/definitions';
import { LIMITS } from '@/lib/domain/limits';
import { ask } from '@/lib/http/ask';
import { withBody } from '@/lib/http/body';
import { change } from '@/lib/http/change';
import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { applyResultSchema, exportDefinitions } from '@/lib/services/upkeep/definitions/apply';

export const GET = route(
  {
    summary: "Show the project's metric descriptions, goals and gates",
    query: z.object({ format: z.enum(['json', 'yaml']).optional() }),
    answer: definitionsDocument,
    files: ['yaml'],
  },
  async ({ db, query }) =>
    query.format === 'yaml' ? download('steelyard', 'yaml', await ask('storedYaml')) : exportDefinitions(db),
);

export const POST = route(
  {
    summary: 'Add or replace definitions, all or none',
    ownBody: { type: 'application/yaml', schema: definitionsDocument },
    answer: applyResultSchema,
  },
  ({ request, by }) => withBody(request, LIMITS.requestBytes, (body) => change('applyDefinitions', 'medium', body, by)),
);
