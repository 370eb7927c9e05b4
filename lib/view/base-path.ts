/**
 * A server may be mounted under a base path such as `/evals/`. Its *own* addresses (`/tasks`) are what the guard and the
 * pages see, and its *public* ones (`/evals/tasks`) are what a browser uses. A proxy passes on either.
 */

/** How each of the server's own paths begins. A test holds this to the folders of app/. */
export const SECTIONS = [
  ...['', 'agreement', 'arms', 'audit', 'compare', 'datasets', 'gates', 'goals', 'import', 'item', 'items'],
  ...['metrics', 'sets', 'suite', 'systems', 'tasks', 'api', 'login', 'logout', 'icon.svg', '_next'],
];

/** Stands before an own path that would be taken for a public one: `/compare/systems` under `/compare/`. */
const MARK = '-';

/** Proxies decode a path before they pass it on, so what would then split a name is escaped with `~` and not `%`. */
const FRAGILE = /%(2F|3F|23|5C)|~(?=2F|3F|23|5C|7E)/g;
const STURDY = /~(2F|3F|23|5C|7E)/g;

function splitQuery(address: string): [path: string, rest: string] {
  const path = address.split(/[?#]/, 1)[0]!;
  return [path, address.slice(path.length)];
}

/** A proxy may also respell the base path, such as `%40` as `@`. */
const unescaped = (segment: string) =>
  segment.replace(/%([\da-f]{2})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** What follows the base path, if the path begins with it. The base `/tasks/` does not begin the own path `/tasks/7`. */
function afterBase(base: string, path: string): string | undefined {
  const wanted = base.split('/').slice(1, -1);
  const segments = path.split('/').slice(1);
  const rest = segments.slice(wanted.length);
  if (rest.length === 0 || wanted.some((segment, at) => unescaped(segment) !== unescaped(segments[at]!))) return;
  if (!SECTIONS.includes(segments[0]!) || SECTIONS.includes(rest[0]!) || rest[0] === MARK) return `/${rest.join('/')}`;
}

export function publicAddress(base: string, own: string): string {
  if (base === '/') return own;
  const [path, rest] = splitQuery(own);
  const sturdy = path.replace(FRAGILE, (_, code = '7E') => `~${code}`);
  return `${base}${afterBase(base, sturdy) ? `${MARK}/` : ''}${sturdy.slice(1)}${rest}`;
}

/** The own address that a public one stands for, whether or not a proxy has taken the base path off it. */
export function ownAddress(base: string, address: string): string {
  if (base === '/') return address;
  const [path, rest] = splitQuery(address);
  const own = (afterBase(base, path) ?? path).replace(`/${MARK}/`, (mark, at) => (at === 0 ? '/' : mark));
  return own.replace(STURDY, (_, code) => (code === '7E' ? '~' : `%${code}`)) + rest;
}
