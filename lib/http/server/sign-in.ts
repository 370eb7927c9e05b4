import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Db } from '@/db/executor';
import type { TokenRow } from '@/db/queries/access';
import { isProblem, Problem } from '@/lib/domain/errors';
import {
  authenticate,
  endSession,
  SESSION_SECONDS,
  startSession,
  tokenOfSession,
} from '@/lib/services/upkeep/access/sessions';
import { endSignIn } from '@/lib/services/upkeep/access/sign-ins';
import type { Viewer } from '../viewer-header';
import type { ByName } from './by-name';
import { nextAddress } from './next-address';
import { ownCookie } from './own-address';
import { isFromAddressBar, redirect } from './refusal';

const FORM_BYTES = 64 * 1024;

const clientOf = (request: IncomingMessage) => request.socket.remoteAddress ?? '';

async function readForm(request: IncomingMessage): Promise<URLSearchParams> {
  if (!(Number(request.headers['content-length']) <= FORM_BYTES)) {
    throw new Problem('too_large', `The login form must state its length, of at most ${FORM_BYTES} bytes.`);
  }
  return new URLSearchParams(await text(request));
}

const holderOf = (token: TokenRow | undefined, signedIn: boolean): Viewer | undefined =>
  token && { role: token.role, name: token.name, via: 'token', signedIn };

/** How a request to a shared server shows who sent it: a bearer token, or the cookie that signing in sets. */
export function credentials(db: Db, publicUrl?: URL, byName?: ByName) {
  const cookie = ownCookie('session', publicUrl);

  return {
    async identify(request: IncomingMessage): Promise<Viewer | undefined> {
      const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
      if (token) return holderOf(await authenticate(db, token, clientOf(request)), false);
      const secret = cookie.read(request);
      if (!secret) return undefined;
      const person = await byName?.find(secret);
      return person ? { ...person, via: 'sign-in', signedIn: true } : holderOf(await tokenOfSession(db, secret), true);
    },

    async finishSignIn(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const started = await byName!.finish(request, response);
      if (!started) return;
      const before = cookie.read(request);
      if (before) await endSignIn(db, before);
      cookie.write(response, started.secret, SESSION_SECONDS);
      redirect(response, started.next);
    },

    async signIn(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const form = await readForm(request);
      const next = nextAddress(form.get('next'));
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
      const wasByName = secret && (await endSignIn(db, secret));
      cookie.write(response, '', 0);
      redirect(response, wasByName ? '/login?out=1' : '/login');
    },
  };
}
