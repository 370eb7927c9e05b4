import { z } from 'zod';
import type { View } from '@/lib/services/views/declare';
import { VIEWS } from '@/lib/services/views/registry';
import { download } from './responses';
import { route } from './route';

/** The first view whose path fits these decoded segments, with the values of the names in braces. */
export function findView(segments: string[]) {
  for (const { path, load } of VIEWS) {
    const parts = path.split('/').slice(1);
    if (parts.length !== segments.length || parts.some((part, at) => !part.startsWith('{') && part !== segments[at]))
      continue;
    const params = parts.flatMap((part, at) => (part.startsWith('{') ? [[part.slice(1, -1), segments[at]]] : []));
    return { load, params: Object.fromEntries(params) as Record<string, string> };
  }
}

function routeOf({ summary, query, answer, run, download: files }: View) {
  const formats = files?.formats ?? [];
  const withFormat = query.extend({ format: z.enum(['json', ...formats]).optional() });
  return route(
    { summary, query: withFormat, answer, files: formats },
    async ({ db, query: { format: asked, ...query } }) => {
      const format = formats.find((own) => own === asked);
      if (run && !format) return run(db, query);
      const { name, text, partial } = await files!.make(db, query, format ?? 'json');
      return download(
        name,
        format ?? 'json',
        text,
        partial === undefined ? {} : { 'steelyard-partial': String(partial) },
      );
    },
  );
}

/** A schema compiles itself on first use, so each is made once. */
const routes = new Map<View, ReturnType<typeof routeOf>>();

export function viewRoute(view: View) {
  if (!routes.has(view)) routes.set(view, routeOf(view));
  return routes.get(view)!;
}
