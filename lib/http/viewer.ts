import { headers } from 'next/headers';
import { roleOf, SESSION_HEADER } from './viewer-header';

/** Who is looking, for choosing which controls to show. The guard is what enforces it. */
export async function viewer(): Promise<{ signedIn: boolean; canWrite: boolean }> {
  const sent = await headers();
  return { signedIn: sent.get(SESSION_HEADER) === 'true', canWrite: roleOf(sent) === 'write' };
}
