import { z } from 'zod';
import { Problem } from '@/lib/domain/errors';
import { validate } from '@/lib/domain/validate';
import { route } from '@/lib/http/route';
import { applyDefinitions, DEFINITION_KINDS, deleteDefinition } from '@/lib/services/upkeep/definitions/apply';

const kindOf = (segment: string) => validate(z.enum(DEFINITION_KINDS), segment, 'the kind of definition');

export const PUT = route(
  { query: z.object({ create: z.stringbool().optional() }), body: z.unknown() },
  async ({ db, param, query, body }) => {
    const document = { [kindOf(param('kind'))]: { [param('id')]: body } };
    const result = await applyDefinitions(db, document, query.create ? 'keep' : 'replace');
    if (query.create && result.added.length === 0)
      throw new Problem('conflict', `The id "${param('id')}" is taken.`, { field: 'id' });
    return result;
  },
);

export const DELETE = route({}, async ({ db, param }) => {
  await deleteDefinition(db, kindOf(param('kind')), param('id'));
  return { deleted: true };
});
