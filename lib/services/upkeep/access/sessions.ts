import type { Db } from '@/db/executor';
import {
  activeToken,
  countFailures,
  deleteSession,
  insertFailure,
  insertSession,
  sessionToken,
  type TokenRow,
} from '@/db/queries/access';
import { Problem } from '@/lib/domain/errors';
import { hashOf, newSecret } from './secret';

export const SESSION_SECONDS = 30 * 24 * 60 * 60;
export const FAILURE_WINDOW_SECONDS = 300;
const FAILURES_ALLOWED = 10;

/** A right token always passes: behind a proxy everyone has one address, and a stranger must not lock the team out. */
export async function authenticate(db: Db, token: string, client: string, now = Date.now()): Promise<TokenRow> {
  const found = await activeToken(db, hashOf(token));
  if (found) return found;

  const since = now - FAILURE_WINDOW_SECONDS * 1000;
  const counted =
    // The first look spares the write lock during a flood, and the second settles a race.
    (await countFailures(db, client, since)) < FAILURES_ALLOWED &&
    (await db.write(async (tx) => {
      if ((await countFailures(tx, client, since)) >= FAILURES_ALLOWED) return false;
      await insertFailure(tx, client, now, since);
      return true;
    }));
  const wrong = 'This token is wrong or has been revoked.';
  if (counted) throw new Problem('unauthorized', wrong);
  throw new Problem('too_many_requests', `${wrong} There have been too many failed attempts from this address.`);
}

/** Returns the secret for the cookie, so that the browser never keeps the token itself. */
export async function startSession(db: Db, token: string, client: string, now = Date.now()): Promise<string> {
  const { id } = await authenticate(db, token, client, now);
  const secret = newSecret();
  const session = { hash: hashOf(secret), token_id: id, expires_at: now + SESSION_SECONDS * 1000 };
  await db.write((tx) => insertSession(tx, session, now));
  return secret;
}

export function tokenOfSession(db: Db, secret: string, now = Date.now()): Promise<TokenRow | undefined> {
  return sessionToken(db, hashOf(secret), now);
}

export async function endSession(db: Db, secret: string): Promise<void> {
  if (await tokenOfSession(db, secret)) await db.write((tx) => deleteSession(tx, hashOf(secret)));
}
