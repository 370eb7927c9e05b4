import type { IncomingMessage, ServerResponse } from 'node:http';
import { inspect } from 'node:util';
import type { Db } from '@/db/executor';
import { isProblem, Problem, SIGN_IN_NEEDED } from '@/lib/domain/errors';
import { redactText } from '@/lib/domain/redact';
import { allows } from '@/lib/domain/roles';
import { health } from '@/lib/services/upkeep/store/health';
import { publicAddress } from '@/lib/view/base-path';
import {
  GUARD_HEADERS,
  NAME_HEADER,
  ROLE_HEADER,
  SESSION_HEADER,
  trustRoleHeader,
  VIA_HEADER,
  type Viewer,
} from '../viewer-header';
import type { FindAsset } from './assets';
import type { ByName } from './by-name';
import { requireLocal, requireOwnOrigin } from './origin';
import type { Pages } from './pages';
import { isFromAddressBar, limitBodyTime, redirect, refuse } from './refusal';
import { setSecurityHeaders } from './security-headers';
import { credentials } from './sign-in';

/** With the build's scripts and styles, all that is served without a token. None of it shows anything stored. */
const OPEN_PATHS = new Set(['/api/v1/health', '/login', '/icon.svg']);

const REVIEWS_PATH = /^\/api\/v1\/reports\/[^/]+\/reviews$/;
const LOCAL_VIEWER: Viewer = { role: 'write', name: null, via: 'none', signedIn: false };

function requireMayChange({ role, name, via }: Viewer, method: string | undefined, path: string): void {
  if (allows(role, method === 'POST' && REVIEWS_PATH.test(path) ? 'review' : 'write')) return;
  const who = via === 'token' ? 'This token' : name;
  throw new Problem('forbidden', `${who} may ${role === 'review' ? 'read and review' : 'read'} but not write.`);
}

interface Site {
  db: Db;
  pages: Pages;
  findAsset: FindAsset;
  dev: boolean;
  shared: boolean;
  publicUrl?: URL;
  byName?: ByName;
}

/** A path with `..` or `\` in it would be one thing to the guard and another to Next, which tidies it first. */
function pathOf(request: IncomingMessage): string {
  const path = request.url!.split('?', 1)[0]!;
  if (!path.startsWith('/') || /\\|\/(?:\.|%2e){1,2}(?:\/|$)/i.test(path))
    throw new Problem('not_found', 'There is no such address.');
  return path;
}

function requireWholeEscapes(path: string): void {
  try {
    decodeURIComponent(path);
  } catch {
    throw new Problem('invalid', 'The address has a broken % escape. A percent sign itself is written %25.');
  }
}

/** Stands before every request. Whatever it does not know to be open needs a token, so a new route is born closed. */
export function guard({ db, pages, findAsset, dev, shared, publicUrl, byName }: Site): Pages {
  const { identify, signIn, finishSignIn, signOut } = credentials(db, publicUrl, byName);
  trustRoleHeader();

  /** Answers the request itself, or returns true to pass it on to the pages. */
  async function admits(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const path = pathOf(request);
    const reads = request.method === 'GET' || request.method === 'HEAD';
    const answered = async (answer: Promise<void> | void) => {
      limitBodyTime(request);
      await answer;
      return false;
    };

    for (const header of GUARD_HEADERS) delete request.headers[header];
    if (!shared) requireLocal(request.headers);
    if (!reads) requireOwnOrigin(request.headers, publicUrl);

    // Next keeps its image optimiser and other endpoints here too.
    if (path.startsWith('/_next/')) {
      const asset = reads && findAsset(path);
      if (!asset) throw new Problem('not_found', 'There is no such file.');
      return answered(asset(request, response));
    }

    if (path === '/login' && !shared) return answered(redirect(response, '/'));
    if (path === '/login' && request.method === 'POST') return answered(signIn(request, response));
    if (path === '/logout' && request.method === 'POST') return answered(signOut(request, response));
    if (byName && request.method === 'GET') {
      if (path === '/login/start') return answered(byName.begin(request, response));
      if (path === '/login/callback') return answered(finishSignIn(request, response));
      if (path === '/login') byName.tellLoginPage(request);
    }
    if (reads && OPEN_PATHS.has(path)) {
      limitBodyTime(request);
      return true;
    }

    const viewer = shared ? await identify(request) : LOCAL_VIEWER;
    if (!viewer && reads && isFromAddressBar(request)) {
      const next = publicAddress(publicUrl?.pathname ?? '/', request.url!);
      return answered(redirect(response, `/login?${new URLSearchParams({ next })}`));
    }
    if (!viewer) throw new Problem('unauthorized', SIGN_IN_NEEDED);
    if (!reads) requireMayChange(viewer, request.method, path);

    requireWholeEscapes(path);
    // Next would answer 500 for a page whose store is down. Finding the viewer has already asked a shared one.
    if (!shared && !path.startsWith('/api/')) await health(db);
    request.headers[ROLE_HEADER] = viewer.role;
    request.headers[SESSION_HEADER] = String(viewer.signedIn);
    request.headers[VIA_HEADER] = viewer.via;
    if (viewer.name) request.headers[NAME_HEADER] = encodeURIComponent(viewer.name);
    return true;
  }

  return async (request, response) => {
    setSecurityHeaders(request, response, dev);
    try {
      if (await admits(request, response)) await pages(request, response);
    } catch (error) {
      if (response.headersSent || response.destroyed) return void response.destroy();
      limitBodyTime(request);
      if (isProblem(error) && (error.status < 500 || !shared)) return refuse(request, response, error);
      // The cause names the store's address, which is for the log and not for a stranger.
      console.error(redactText(isProblem(error) ? error.message : inspect(error)));
      refuse(request, response, new Problem('unavailable', 'Steelyard is not available just now. Try again shortly.'));
    }
  };
}
