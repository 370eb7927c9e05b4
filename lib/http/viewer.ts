import { headers } from 'next/headers';
import { ROLE_HEADER, SESSION_HEADER } from './viewer-header';

/** Who is looking, for choosing which controls to show. The guard is what enforces it. */
export async function viewer(): Promise<{ signedIn: boolean; canWrite: boolean }> {
  const sent = await headers();
  return { signedIn: sent.get(SESSION_HEADER) === 'true', canWrite: sent.get(ROLE_HEADER) === 'write' };
}
