import { z } from 'zod';
import { LIMITS } from '@/lib/domain/limits';
import { bodyText } from '@/lib/http/body';
import { download } from '@/lib/http/responses';
import { route } from '@/lib/http/route';
import { applyDefinitions, exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { definitionsYaml, parseDefinitions } from '@/lib/services/upkeep/definitions/yaml';

export const GET = route(
  { query: z.object({ format: z.enum(['json', 'yaml']).optional() }) },
  async ({ db, query }) => {
    const document = await exportDefinitions(db);
    return query.format === 'yaml' ? download('steelyard', 'yaml', definitionsYaml(document)) : document;
  },
);

export const POST = route({}, async ({ db, request }) =>
  applyDefinitions(db, parseDefinitions(await bodyText(request, LIMITS.requestBytes), 'The request body')),
);
