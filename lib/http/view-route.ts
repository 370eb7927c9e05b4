import { z } from 'zod';
import type { View } from '@/lib/services/views/declare';
import { VIEWS } from '@/lib/services/views/registry';
import { exportText } from '@/lib/services/workers/exports';
import { ask } from './ask';
import { bodyOf, CONTENT_TYPES, download } from './responses';
import { route } from './route';

/** The first view whose path fits these decoded segments, with the values of the names in braces. */
export function findView(segments: string[]) {
  for (const { path, load } of VIEWS) {
    const parts = path.split('/').slice(1);
    if (parts.length !== segments.length || parts.some((part, at) => !part.startsWith('{') && part !== segments[at]))
      continue;
    const params = parts.flatMap((part, at) => (part.startsWith('{') ? [[part.slice(1, -1), segments[at]]] : []));
    return { path, load, params: Object.fromEntries(params) as Record<string, string> };
  }
}

const partialHeader = (partial?: boolean): Record<string, string> =>
  partial === undefined ? {} : { 'steelyard-partial': String(partial) };

function routeOf(path: string, { summary, query, answer, run, download: files }: View) {
  const formats = files?.formats ?? [];
  const withFormat = query.extend({ format: z.enum(['json', ...formats]).optional() });
  return route(
    { summary, query: withFormat, answer, files: formats },
    async ({ db, query: { format: asked, ...query } }) => {
      const format = formats.find((own) => own === asked) ?? (run ? undefined : 'json');
      if (format && (await files!.isStreamed?.(db, query))) {
        const { name, text, partial } = await files!.make(db, query, format);
        return download(name, format, text, partialHeader(partial));
      }
      const view = { path, query, format };
      const { bytes, name, partial } = await ask('viewAsFile', view);
      // A slow reader of a long file would hold one of the few workers, so it gets a process of its own.
      const text = bytes ?? exportText({ view });
      if (!format) return new Response(bodyOf(text), { headers: { 'content-type': CONTENT_TYPES.json } });
      return download(name!, format, text, partialHeader(partial));
    },
  );
}

/** A schema compiles itself on first use, so each is made once. */
const routes = new Map<View, ReturnType<typeof routeOf>>();

export function viewRoute(path: string, view: View) {
  if (!routes.has(view)) routes.set(view, routeOf(path, view));
  return routes.get(view)!;
}
