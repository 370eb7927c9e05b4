import { randomBytes } from 'node:crypto';
import type { Db, Writer } from '@/db/executor';
import { allTokens, insertToken, markRevoked, type TokenRow } from '@/db/queries/access';
import { Problem } from '@/lib/domain/errors';
import type { Role } from '@/lib/domain/roles';
import { hashOf, newSecret } from './secret';

export interface Token {
  id: string;
  name: string;
  role: Role;
  created_at: string;
  revoked_at: string | null;
}

/** The only time that the token itself is known. */
export type NewToken = Token & { token: string };

function describe({ id, name, role, created_at, revoked_at }: TokenRow): Token {
  const iso = (time: number) => new Date(time).toISOString();
  return { id, name, role, created_at: iso(created_at), revoked_at: revoked_at === null ? null : iso(revoked_at) };
}

async function issue(tx: Writer, name: string, role: Role): Promise<NewToken> {
  const token = `sy_${newSecret()}`;
  const id = randomBytes(6).toString('hex');
  const row = { id, name, role, hash: hashOf(token), created_at: Date.now(), revoked_at: null };
  await insertToken(tx, row);
  return { ...describe(row), token };
}

export function createToken(db: Db, name: string, role: Role): Promise<NewToken> {
  return db.write((tx) => issue(tx, name, role));
}

/** Null if the store ever had a token: revoking them all must not make a restart print a new one. */
export function createFirstToken(db: Db): Promise<NewToken | null> {
  return db.write(async (tx) => ((await allTokens(tx)).length > 0 ? null : issue(tx, 'first', 'write')));
}

export async function listTokens(db: Db): Promise<Token[]> {
  return (await allTokens(db)).map(describe);
}

/** `which` is a token's id, its name, or the token itself, as found where it leaked. */
export function revokeToken(db: Db, which: string): Promise<Token> {
  return db.write(async (tx) => {
    const matching = (await allTokens(tx)).filter(
      (row) => row.id === which || row.name === which || row.hash === hashOf(which),
    );
    const active = matching.filter((row) => row.revoked_at === null);
    if (active.length > 1) {
      const ids = active.map((row) => row.id).join(', ');
      throw new Problem('conflict', `Several tokens have that name. Give one of their ids: ${ids}.`);
    }
    const row = active[0] ?? matching.at(-1);
    if (!row) throw new Problem('not_found', 'No token has that id or name. `steelyard token list` shows them.');
    const revoked_at = row.revoked_at ?? Date.now();
    await markRevoked(tx, row.id, revoked_at);
    return describe({ ...row, revoked_at });
  });
}
