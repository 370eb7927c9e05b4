import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Db } from '@/db/executor';
import { isProblem } from '@/lib/domain/errors';
import { type Attempt, openProvider, type ProviderSettings } from '@/lib/services/upkeep/access/provider';
import { hashOf } from '@/lib/services/upkeep/access/secret';
import { findSignIn, type Refusal, startSignIn } from '@/lib/services/upkeep/access/sign-ins';
import { PROVIDER_HEADER, REFUSED_HEADER } from '../viewer-header';
import { nextAddress } from './next-address';
import { ownCookie, ownUrl } from './own-address';
import { redirect } from './refusal';

/** Why a sign-in by name came to nothing, as the login page is told. */
export type Failure = Refusal | 'stale' | 'declined' | 'provider';

export type ByName = ReturnType<typeof byName>;
type Begun = Attempt & { next: string; until: number };

const ATTEMPT_SECONDS = 15 * 60;
const REFUSED_SECONDS = 5 * 60;
/** A cookie holds 4 KB. */
const LONGEST_NEXT = 2000;

const queryOf = (request: IncomingMessage) => new URL(request.url!, 'http://steelyard').searchParams;

function parseBegun(cookie = ''): Begun | undefined {
  const fields = new URLSearchParams(Buffer.from(cookie, 'base64url').toString());
  const [state, nonce, verifier, next, until] = ['state', 'nonce', 'verifier', 'next', 'until'].map((key) =>
    fields.get(key),
  );
  if (state && nonce && verifier) return { state, nonce, verifier, next: nextAddress(next!), until: Number(until) };
}

/** The browser's way to the provider and back. It carries the attempt in a cookie, so any server can finish it. */
export function byName(db: Db, settings: ProviderSettings, publicUrl: URL) {
  const callback = ownUrl(publicUrl, '/login/callback');
  const provider = openProvider(settings, callback);
  // One for each attempt, as several tabs may be signing in at once.
  const attemptCookie = (state: string) => ownCookie(`attempt_${hashOf(state).slice(0, 12)}`, publicUrl);
  // Not in the address, where a link could put any words on the login page.
  const refusedCookie = ownCookie('refused', publicUrl);

  function turnBack(response: ServerResponse, failed: Failure, next = '/'): undefined {
    redirect(response, `/login?${new URLSearchParams({ failed, next })}`);
  }

  /** The cause is for the log, where whoever runs the server can mend it. */
  function turnBackFor(error: unknown, response: ServerResponse, next: string): undefined {
    if (!isProblem(error)) throw error;
    console.error(error.message);
    turnBack(response, error.code === 'unauthorized' ? 'declined' : 'provider', next);
  }

  console.error(`People sign in through ${settings.issuer.href}, which must send them back to ${callback.href}`);
  // A provider that is down must not keep the server from starting: scripts have tokens.
  provider.discover().catch((error) => console.error(error.message));

  return {
    find: (secret: string) => findSignIn(db, provider, secret),

    tellLoginPage(request: IncomingMessage): void {
      request.headers[PROVIDER_HEADER] = provider.host;
      request.headers[REFUSED_HEADER] = refusedCookie.read(request) ?? '';
    },

    async begin(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const query = queryOf(request);
      const wanted = nextAddress(query.get('next'));
      const next = encodeURIComponent(wanted).length > LONGEST_NEXT ? '/' : wanted;
      try {
        const { url, attempt } = await provider.begin(query.has('other'));
        const fields = new URLSearchParams({ ...attempt, next, until: String(Date.now() + ATTEMPT_SECONDS * 1000) });
        attemptCookie(attempt.state).write(response, Buffer.from(`${fields}`).toString('base64url'), ATTEMPT_SECONDS);
        redirect(response, url.href);
      } catch (error) {
        turnBackFor(error, response, next);
      }
    },

    /** Gives the session's secret and where to go on to, or answers with the way back to the login page. */
    async finish(request: IncomingMessage, response: ServerResponse) {
      const query = queryOf(request);
      const cookie = attemptCookie(query.get('state') ?? '');
      const begun = parseBegun(cookie.read(request));
      if (begun) cookie.write(response, '', 0);
      if (!begun || !(begun.until > Date.now())) return turnBack(response, 'stale', begun?.next);
      const described = await provider
        .finish(query, begun)
        .then(provider.describe)
        .catch((error) => turnBackFor(error, response, begun.next));
      if (!described) return undefined;
      const started = await startSignIn(db, provider, described);
      if ('secret' in started) return { secret: started.secret, next: begun.next };
      const { name, groups } = described.person;
      console.error(`Not let in (${started.refusal}): ${name}, with the groups ${JSON.stringify(groups)}`);
      refusedCookie.write(response, Buffer.from(name).toString('base64url'), REFUSED_SECONDS);
      return turnBack(response, started.refusal, begun.next);
    },
  };
}
