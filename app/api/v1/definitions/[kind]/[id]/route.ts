import { z } from 'zod';
import {
  DEFINITION_KINDS,
  datasetDefinition,
  gateDefinition,
  goalDefinition,
  metricDefinition,
  systemDefinition,
} from '@/lib/domain/definitions';
import { LIMITS } from '@/lib/domain/limits';
import { validate } from '@/lib/domain/validate';
import { withBody } from '@/lib/http/body';
import { change } from '@/lib/http/change';
import { route } from '@/lib/http/route';
import { applyResultSchema } from '@/lib/services/upkeep/definitions/apply';
import { readVersioned } from '@/lib/services/upkeep/definitions/version';

const kindOf = (segment: string) => validate(z.enum(DEFINITION_KINDS), segment, 'the kind of definition');

const anyDefinition = z.union([
  metricDefinition,
  datasetDefinition,
  goalDefinition,
  gateDefinition,
  systemDefinition,
  z.array(z.string()),
]);
const version = z
  .string()
  .describe('Send it in quotes as If-Match, and a write fails with 412 if another came between.');

/** The versions in If-Match. A proxy that compresses an answer marks its ETag as weak, which changes nothing here. */
const versionsOf = (request: Request) =>
  request.headers
    .get('if-match')
    ?.split(',')
    .map((tag) => tag.trim().replace(/^W\/|"/g, ''));

export const GET = route(
  {
    summary: 'Show one definition, which is null if there is none, and its version',
    answer: z.object({ definition: anyDefinition.nullable(), version }),
  },
  async ({ db, param }) => {
    const stored = await readVersioned(db, kindOf(param('kind')), param('id'));
    return Response.json(stored, { headers: { etag: `"${stored.version}"` } });
  },
);

export const PUT = route(
  {
    summary: 'Add or replace one definition; the kind is metrics, datasets, goals, gates, systems or settings',
    query: z.object({ create: z.stringbool().optional() }),
    ownBody: { type: 'application/json', schema: anyDefinition },
    answer: applyResultSchema.extend({ version }),
  },
  ({ param, query, request, by }) => {
    const [kind, options] = [kindOf(param('kind')), { ...query, versions: versionsOf(request) }];
    return withBody(request, LIMITS.requestBytes, (body) =>
      change('putDefinition', 'medium', kind, param('id'), body, options, by),
    );
  },
);

export const DELETE = route(
  { summary: 'Remove one definition', answer: z.object({ deleted: z.boolean() }) },
  async ({ param, request, by }) => {
    await change('deleteDefinition', 'medium', kindOf(param('kind')), param('id'), versionsOf(request), by);
    return { deleted: true };
  },
);
