import { z } from 'zod';
import { DEFINITION_KINDS, gateDefinition, goalDefinition, metricDefinition } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { validate } from '@/lib/domain/validate';
import { route } from '@/lib/http/route';
import { applyDefinitions, applyResultSchema, deleteDefinition } from '@/lib/services/upkeep/definitions/apply';

const kindOf = (segment: string) => validate(z.enum(DEFINITION_KINDS), segment, 'the kind of definition');

export const PUT = route(
  {
    summary: 'Add or replace one definition; the kind is metrics, goals, gates or settings',
    query: z.object({ create: z.stringbool().optional() }),
    body: z.unknown(),
    ownBody: {
      type: 'application/json',
      schema: z.union([metricDefinition, goalDefinition, gateDefinition, z.array(z.string())]),
    },
    answer: applyResultSchema,
  },
  async ({ db, param, query, body }) => {
    const document = { [kindOf(param('kind'))]: { [param('id')]: body } };
    const result = await applyDefinitions(db, document, query.create ? 'keep' : 'replace');
    if (query.create && result.added.length === 0)
      throw new Problem('conflict', `The id "${param('id')}" is taken.`, { field: 'id' });
    return result;
  },
);

export const DELETE = route(
  { summary: 'Remove one definition', answer: z.object({ deleted: z.boolean() }) },
  async ({ db, param }) => {
    await deleteDefinition(db, kindOf(param('kind')), param('id'));
    return { deleted: true };
  },
);
