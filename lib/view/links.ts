/**
 * Every address of the dashboard: pages, API calls and downloads. Pass `period.query` as `query`, so that the period
 * follows the reader.
 */

import { ownAddress, publicAddress } from './base-path';

/** Null, undefined and empty values are left out of the address. */
export type Query = Record<string, string | number | boolean | null | undefined>;
export type SearchParams = Record<string, string | string[] | undefined>;

export const PERIOD_KEYS = ['period', 'from', 'to', 'tz'] as const;
export const WHAT_IF_KEYS = ['metric', 'strategy', 'margin', 'limits', 'baseline', 'settings'] as const;

/** Changes that remove these parameters. */
export const cleared = (keys: readonly string[]) => Object.fromEntries(keys.map((key) => [key, null]));

const encodeSegment = (text: string) => encodeURIComponent(text).replace(/%3A|%40|%2C/g, decodeURIComponent);
const encodeValue = (text: string) => encodeSegment(text).replaceAll('%2F', '/').replaceAll('%20', '+');

function encodeQuery(query: Query): string {
  return Object.entries(query)
    .filter(([, value]) => value !== null && value !== undefined && value !== '')
    .map(([key, value]) => `${encodeValue(key)}=${encodeValue(String(value))}`)
    .join('&');
}

/** Where the server is mounted. A browser reads it off Next's scripts, which even a page that failed to render has. */
const BASE =
  (typeof document === 'undefined'
    ? process.env.STEELYARD_BASE_PATH
    : document
        .querySelector('script[src*="/_next/"]')
        ?.getAttribute('src')
        ?.replace(/_next\/static\/.*/, '')) ?? '/';

function href(path: string, query: Query = {}): string {
  const search = encodeQuery(query);
  return `${publicAddress(BASE, `/${path}`)}${search && `?${search}`}`;
}

/** The first segment of an address's path: `goals` or `api`, and nothing for the overview. */
export const sectionOf = (address: string) => ownAddress(BASE, address).split(/[/?#]/)[1]!;

/** Browsers resolve `.` and `..` in a path however they are escaped, so those names take a leading tilde. */
const DOTS = /^~*\.{1,2}$/;

/** A name as one segment of a path. */
function segment(name: string): string {
  return encodeSegment(DOTS.test(name) ? `~${name}` : name);
}

/** The name in a segment that is already percent-decoded, as Next hands it to `generateMetadata`. */
export function nameInSegment(decoded: string): string {
  return DOTS.test(decoded) ? decoded.replace('~', '') : decoded;
}

/** The name in a page's dynamic segment. Next hands pages their params still percent-encoded. */
export function decodeParam(param: string): string {
  return nameInSegment(decodeURIComponent(param));
}

/** A page's search params with one value a key, the first as in the browser. An empty value is no value. */
export function singleValues(params: SearchParams): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(params).map(([key, value]) => [key, [value].flat()[0] || undefined]));
}

/** The page that the reader is on, with this query in place of its own. */
export const hereHref = (query: Query) => `?${encodeQuery(query)}`;

export const overviewHref = (query?: Query) => href('', query);
export const goalsHref = (query?: Query) => href('goals', query);
export const datasetsHref = (query?: Query) => href('datasets', query);
export const systemsHref = (query?: Query) => href('systems', query);
export const metricsHref = (query?: Query) => href('metrics', query);
export const tasksHref = (query?: Query) => href('tasks', query);
export const gatesHref = (query?: Query) => href('gates', query);
export const auditHref = (query?: Query) => href('audit', query);
export const armsHref = (query?: Query) => href('arms', query);
export const compareHref = (query?: Query) => href('compare', query);
export const suiteHref = (query?: Query) => href('suite', query);
export const compareSystemsHref = (query?: Query) => href('compare/systems', query);
export const agreementHref = (query: Query) => href('agreement', query);
export const queueHref = (query: Query) => href('agreement/queue', query);
export const itemsHref = (query: Query) => href('items', query);
export const itemHref = (query: Query) => href('item', query);
export const setsHref = (query?: Query) => href('sets', query);
export const importHref = (query?: Query) => href('import', query);
export const loginHref = (query?: Query) => href('login', query);
export const providerHref = (query: Query) => href('login/start', query);
export const logoutHref = () => href('logout');
export const iconHref = () => href('icon.svg');

export const goalHref = (id: string, query?: Query) => href(`goals/${segment(id)}`, query);
export const datasetHref = (name: string, query?: Query) => href(`datasets/${segment(name)}`, query);
export const systemHref = (name: string, query?: Query) => href(`systems/${segment(name)}`, query);
export const metricHref = (id: string, query?: Query) => href(`metrics/${segment(id)}`, query);
export const taskHref = (id: string, query?: Query) => href(`tasks/${segment(id)}`, query);
export const setHref = (name: string, query?: Query) => href(`sets/${segment(name)}`, query);
export const gateHref = (id: string, query?: Query) => href(`gates/${segment(id)}`, query);

/** Follows the address of a task's Samples tab, and opens one sample there. */
export const sampleHash = (sample: string | null) => (sample ? `#${encodeQuery({ sample })}` : '');

/** `apiHref(['reports', id, 'failures'], { format: 'csv' })`. */
export const apiHref = (path: string[], query?: Query) => href(['api/v1', ...path.map(encodeSegment)].join('/'), query);
