import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Db } from '@/db/executor';
import { isProblem, Problem } from '@/lib/domain/errors';
import {
  authenticate,
  endSession,
  SESSION_SECONDS,
  startSession,
  tokenOfSession,
} from '@/lib/services/upkeep/access/sessions';
import type { Viewer } from '../viewer-header';
import { ownCookie } from './own-address';
import { isFromAddressBar, redirect } from './refusal';

const FORM_BYTES = 64 * 1024;

const clientOf = (request: IncomingMessage) => request.socket.remoteAddress ?? '';

/** Only an address on this server: a login link must not lead anywhere else. */
function ownAddress(wanted: string | null): string {
  const url = URL.parse(wanted ?? '/', 'http://steelyard');
  return url?.origin === 'http://steelyard' && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}

async function readForm(request: IncomingMessage): Promise<URLSearchParams> {
  if (!(Number(request.headers['content-length']) <= FORM_BYTES)) {
    throw new Problem('too_large', `The login form must state its length, of at most ${FORM_BYTES} bytes.`);
  }
  return new URLSearchParams(await text(request));
}

/** How a request to a shared server shows who sent it: a bearer token, or the cookie that the login form sets. */
export function credentials(db: Db, publicUrl?: URL) {
  const cookie = ownCookie('session', publicUrl);

  return {
    async identify(request: IncomingMessage): Promise<Viewer | undefined> {
      const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
      const secret = cookie.read(request);
      const found = token
        ? await authenticate(db, token, clientOf(request))
        : secret && (await tokenOfSession(db, secret));
      return found ? { role: found.role, name: found.name, signedIn: !token } : undefined;
    },

    async signIn(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const form = await readForm(request);
      const next = ownAddress(form.get('next'));
      try {
        cookie.write(
          response,
          await startSession(db, form.get('token')?.trim() ?? '', clientOf(request)),
          SESSION_SECONDS,
        );
        redirect(response, next);
      } catch (error) {
        const code = isProblem(error) && error.code;
        const isTooMany = code === 'too_many_requests' && isFromAddressBar(request);
        if (code !== 'unauthorized' && !isTooMany) throw error;
        redirect(response, `/login?${new URLSearchParams({ failed: isTooMany ? 'often' : '1', next })}`);
      }
    },

    async signOut(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const secret = cookie.read(request);
      if (secret) await endSession(db, secret);
      cookie.write(response, '', 0);
      redirect(response, '/login');
    },
  };
}
