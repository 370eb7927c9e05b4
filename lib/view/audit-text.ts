import type { Actor, Subject } from '@/lib/domain/audit';

/** A token or an account may be called anything, so only a signed-in name stands bare. */
export const actorText = ({ name, via }: Actor) =>
  ({
    'sign-in': name,
    token: `${name} (token)`,
    command: `${name} (command line)`,
    none: 'someone on a server without sign-in',
  })[via];

export const subjectWord = (kind: Subject) => kind.replace(/s$/, '');
