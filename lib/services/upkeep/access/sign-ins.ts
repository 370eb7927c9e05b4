/** A sign-in by name lasts for as long as the rules let its person in and the provider goes on confirming them. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '@/db/executor';
import {
  addSignIn,
  changeSignIn,
  claimAsking,
  eraseSignIn,
  readAccessRules,
  readSignIn,
  type SignInRow,
} from '@/db/queries/sign-ins';
import { isProblem } from '@/lib/domain/errors';
import type { Role } from '@/lib/domain/roles';
import type { Person } from './person';
import type { Described, Grant, Provider } from './provider';
import { isBlocked, roleUnder } from './role-under';
import { hashOf, newSecret, seal, unseal } from './secret';
import { SESSION_SECONDS } from './sessions';

const CONFIRM_EVERY_MS = 5 * 60_000;
/** How long a confirmation is still relied on while the provider is down, and how often that is tried meanwhile. */
const OUTAGE_MS = 60 * 60_000;
const RETRY_MS = 30_000;
/** Longer than all the calls of one confirmation can take, so it runs out only if its server died. */
const ASKING_MS = 45_000;
const LOOK_AGAIN_MS = 100;

/** The likeliest reason that no rule lets someone in. */
export type Refusal = 'no-rule' | 'unverified' | 'groups-left-out';

const confirmed = (secret: string, { person, grant }: Described, role: Role, now = Date.now()) => ({
  ...{ person: JSON.stringify(person), role, sealed: seal(secret, grant) },
  ...{ confirmed_at: now, due_at: now + CONFIRM_EVERY_MS, asking_until: 0 },
});

/** Gives the secret for the browser's cookie, if the rules let the grant's holder in. */
export function startSignIn(db: Db, provider: Provider, described: Described) {
  const { person } = described;
  return db.write(async (tx): Promise<{ secret: string } | { refusal: Refusal }> => {
    const rules = await readAccessRules(tx);
    const role = roleUnder(rules, person);
    if (!role) {
      if (isBlocked(rules, person)) return { refusal: 'no-rule' };
      return { refusal: person.groups_left_out ? 'groups-left-out' : person.address ? 'no-rule' : 'unverified' };
    }
    const secret = newSecret();
    const row = { hash: hashOf(secret), provider: provider.id, expires_at: Date.now() + SESSION_SECONDS * 1000 };
    await addSignIn(tx, { ...row, ...confirmed(secret, described, role) });
    return { secret };
  });
}

async function confirm(db: Db, provider: Provider, secret: string, { hash, sealed, person }: SignInRow): Promise<void> {
  let grant = unseal<Grant>(secret, sealed);
  let now: Described;
  try {
    grant = await provider.renew(grant);
    now = await provider.describe(grant);
  } catch (error) {
    if (!isProblem(error)) throw error;
    const isOver = error.code === 'unauthorized';
    const { name }: Person = JSON.parse(person);
    console.error(`The sign-in of ${name} ${isOver ? 'ended' : 'is not confirmed'}. ${error.message}`);
    const later = { sealed: seal(secret, grant), due_at: Date.now() + RETRY_MS, asking_until: 0 };
    return db.write((tx) => (isOver ? eraseSignIn(tx, hash) : changeSignIn(tx, hash, later)));
  }
  await db.write(async (tx) => {
    const role = roleUnder(await readAccessRules(tx), now.person);
    await (role ? changeSignIn(tx, hash, confirmed(secret, now, role)) : eraseSignIn(tx, hash));
  });
}

/** Who holds this secret. Once a confirmation is due, no request passes, on any server, until the provider was asked. */
export async function findSignIn(db: Db, provider: Provider, secret: string) {
  for (;;) {
    const now = Date.now();
    const row = await readSignIn(db, hashOf(secret), now);
    if (row?.provider !== provider.id) return undefined;
    if (now < row.due_at) {
      // The row stays, so that the sign-in goes on when the provider is back.
      if (now - row.confirmed_at > OUTAGE_MS) return undefined;
      return { name: (JSON.parse(row.person) as Person).name, role: row.role };
    }
    if (now >= row.asking_until && (await db.write((tx) => claimAsking(tx, row, now + ASKING_MS))))
      await confirm(db, provider, secret, row);
    else await sleep(LOOK_AGAIN_MS);
  }
}

export async function endSignIn(db: Db, secret: string): Promise<boolean> {
  const row = await readSignIn(db, hashOf(secret), Date.now());
  if (row) await db.write((tx) => eraseSignIn(tx, row.hash));
  return row !== undefined;
}
