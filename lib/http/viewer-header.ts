import { Problem } from '@/lib/domain/errors';

/** The guard sets these on every request that it lets through, over whatever the client sent. */
export const ROLE_HEADER = 'x-steelyard-role';
export const SESSION_HEADER = 'x-steelyard-session';

/** The guard and the pages are separate bundles, so this is kept on the process. */
const shared = globalThis as { steelyardGuarded?: boolean };

/** Says that a guard stands before this process's pages. Without one, the role header is only the client's word. */
export function trustRoleHeader(): void {
  shared.steelyardGuarded = true;
}

export function roleOf(headers: Pick<Headers, 'get'>): 'read' | 'write' | undefined {
  const role = shared.steelyardGuarded && headers.get(ROLE_HEADER);
  return role === 'read' || role === 'write' ? role : undefined;
}

/** Refuses a request that did not come through the guard, as under a bare `next start`. */
export function requireRole(headers: Pick<Headers, 'get'>): void {
  if (!roleOf(headers))
    throw new Problem('forbidden', 'This request has no known role. Start the server with "steelyard serve".');
}
