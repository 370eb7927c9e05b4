import { userInfo } from 'node:os';
import type { Actor } from '@/lib/domain/audit';

/** The account that runs this process. A route must name its viewer instead. */
export function commandUser(): Actor {
  try {
    return { name: userInfo().username, via: 'command' };
  } catch {
    // A container may run under an id that has no account.
    return { name: `uid ${process.getuid?.()}`, via: 'command' };
  }
}
