import { headers } from 'next/headers';
import { allows } from '@/lib/domain/roles';
import { nameOf, roleOf, SESSION_HEADER } from './viewer-header';

/** Who is looking, for choosing which controls to show. The guard is what enforces it. */
export async function viewer() {
  const sent = await headers();
  const role = roleOf(sent);
  return {
    signedIn: sent.get(SESSION_HEADER) === 'true',
    name: nameOf(sent),
    canReview: allows(role, 'review'),
    canWrite: allows(role, 'write'),
  };
}
