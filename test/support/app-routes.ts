import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { VIEWS } from '@/lib/services/views/registry';
import { ROOT } from './processes';

function routeAt(kind: string, path: string, methods: string[]) {
  return {
    kind,
    path,
    dynamic: path.includes('['),
    example: path.replace(/\[[^/]+\]/g, 'x'),
    pattern: new RegExp(`^${path.replace(/\[\.\.\.\w+\]/g, '.+').replace(/\[\w+\]/g, '[^/]+')}$`),
    methods,
  };
}

/** Every page and route under app/, and every view's route, so that a new one is tested without being listed here. */
export function appRoutes() {
  const files = readdirSync(join(ROOT, 'app'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(^|[\\/])(page|route)\.tsx?$/.test(file))
    .sort()
    .map((file) => {
      const folders = file.split(/[\\/]/).slice(0, -1);
      const path = `/${folders.filter((folder) => !folder.startsWith('(')).join('/')}`;
      if (/page\.tsx?$/.test(file)) return routeAt('page', path, ['GET']);
      const source = readFileSync(join(ROOT, 'app', file), 'utf8');
      const exported = source.matchAll(/export (?:const|async function|function) (GET|POST|PUT|PATCH|DELETE)\b/g);
      return routeAt(
        'route',
        path,
        [...exported].map(([, method]) => method),
      );
    });
  const views = VIEWS.map(({ path }) => routeAt('route', `/api/v1${path.replace(/\{(\w+)\}/g, '[$1]')}`, ['GET']));
  return [...files, ...views.filter((view) => !files.some(({ path }) => path === view.path))];
}
