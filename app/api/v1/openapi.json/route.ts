import { z } from 'zod';
import { openApiDocument, type Routes } from '@/lib/http/openapi';
import { route } from '@/lib/http/route';
import { viewRoute } from '@/lib/http/view-route';
import { VIEWS } from '@/lib/services/views/registry';
import * as definition from '../definitions/[kind]/[id]/route';
import * as definitions from '../definitions/route';
import * as exported from '../export/route';
import * as checks from '../gates/[id]/checks/route';
import * as health from '../health/route';
import * as imports from '../imports/route';
import * as reviews from '../reports/[id]/reviews/route';
import * as set from '../sets/[name]/route';
import * as sets from '../sets/route';
import * as finish from '../tasks/[id]/finish/route';
import * as task from '../tasks/[id]/route';
import * as push from '../tasks/[id]/samples/route';

/** The routes that have a file of their own. */
const FILES: Routes = {
  '/health': health,
  '/tasks/{id}': task,
  '/tasks/{id}/samples': push,
  '/tasks/{id}/finish': finish,
  '/reports/{id}/reviews': reviews,
  '/gates/{id}/checks': checks,
  '/definitions': definitions,
  '/definitions/{kind}/{id}': definition,
  '/sets': sets,
  '/sets/{name}': set,
  '/imports': imports,
  '/export': exported,
};

export const GET = route(
  { summary: 'Show this document', answer: z.object({ openapi: z.string() }) },
  async (): Promise<{ openapi: string }> => {
    const views: Routes = {};
    for (const { path, load } of VIEWS) views[path] = { GET: viewRoute(path, (await load()).default) };
    return openApiDocument({ ...views, ...FILES, '/openapi.json': { GET } });
  },
);
