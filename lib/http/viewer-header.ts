import { type Actor, SOURCES } from '@/lib/domain/audit';
import { Problem } from '@/lib/domain/errors';
import { ROLES, type Role } from '@/lib/domain/roles';

/** Who sent a request. On a local server nobody has a name. */
export interface Viewer {
  role: Role;
  name: string | null;
  via: Actor['via'];
  signedIn: boolean;
}

/** The guard sets these on every request that it lets through, over whatever the client sent. */
export const ROLE_HEADER = 'x-steelyard-role';
export const SESSION_HEADER = 'x-steelyard-session';
/** Percent-encoded, as a header holds only Latin-1. */
export const NAME_HEADER = 'x-steelyard-name';
export const VIA_HEADER = 'x-steelyard-via';
/** For the login page: the provider's host, and in base64url the name of someone who was not let in. */
export const PROVIDER_HEADER = 'x-steelyard-provider';
export const REFUSED_HEADER = 'x-steelyard-refused';
export const GUARD_HEADERS = [ROLE_HEADER, SESSION_HEADER, NAME_HEADER, VIA_HEADER, PROVIDER_HEADER, REFUSED_HEADER];

/** The guard and the pages are separate bundles, so this is kept on the process. */
const shared = globalThis as { steelyardGuarded?: boolean };

/** Says that a guard stands before this process's pages. Without one, the role header is only the client's word. */
export function trustRoleHeader(): void {
  shared.steelyardGuarded = true;
}

export function roleOf(headers: Pick<Headers, 'get'>): Role | undefined {
  const role = shared.steelyardGuarded && headers.get(ROLE_HEADER);
  return ROLES.find((own) => own === role);
}

export function nameOf(headers: Pick<Headers, 'get'>): string | null {
  const name = shared.steelyardGuarded && headers.get(NAME_HEADER);
  return name ? decodeURIComponent(name) : null;
}

/** Whose name a review bears. What the client claims counts only where the guard knows nobody. */
export function authorOf(headers: Pick<Headers, 'get'>, claimed = 'anonymous'): string {
  return nameOf(headers) ?? claimed;
}

/** Whose name an action is recorded under. The client has no say in it. */
export function actorOf(headers: Pick<Headers, 'get'>): Actor {
  return { name: authorOf(headers), via: SOURCES.find((source) => source === headers.get(VIA_HEADER)) ?? 'none' };
}

/** Refuses a request that did not come through the guard, as under a bare `next start`. */
export function requireRole(headers: Pick<Headers, 'get'>): void {
  if (!roleOf(headers))
    throw new Problem('forbidden', 'This request has no known role. Start the server with "steelyard serve".');
}
