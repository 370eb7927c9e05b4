/** Keeps answers for as long as they stand, and has each worked out once however many ask for it. */
import { hash } from 'node:crypto';
import { serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { Reader } from '@/db/executor';
import type { Question } from './questions';
import { standingOf } from './standing';

const MIB = 2 ** 20;
const KEPT = { maxSize: 32 * MIB, maxEntrySize: 8 * MIB };
/** An entry's key, its standing and the objects around its bytes. */
const BYTES_BESIDE = 500;

/** `isWanted` tells whether anybody still waits for the answer. */
export type Answerer = (question: Question, isWanted: () => boolean) => Promise<Buffer>;

interface Work {
  standing: string;
  askers: (() => boolean)[];
  bytes: Promise<Buffer>;
}

export function keepingAnswers(db: Reader, workOut: Answerer): Answerer {
  const kept = new LRUCache<string, { standing: string; bytes: Buffer }>({
    ...KEPT,
    sizeCalculation: ({ bytes }) => bytes.buffer.byteLength + BYTES_BESIDE,
  });
  const working = new Map<string, Work>();
  let lastStanding = '';

  /** The standing was read first, so a write that lands during the work leaves the answer under one that is gone. */
  function begin(key: string, question: Question, standing: string, askers: Work['askers']): Work {
    const end = () => working.get(key)?.askers === askers && working.delete(key);
    function isWanted(): boolean {
      const isAwaited = askers.some((isWaiting) => isWaiting());
      if (!isAwaited) end();
      return isAwaited;
    }
    const bytes = workOut(question, isWanted)
      .then((made) => {
        kept.set(key, { standing, bytes: made });
        return made;
      })
      .finally(end);
    const work = { standing, askers, bytes };
    working.set(key, work);
    return work;
  }

  return async (question, isWaiting) => {
    const key = hash('sha256', serialize(question), 'base64');
    const standing = await standingOf(db);
    // Outdated answers would only hold memory until the bound is reached.
    if (standing !== lastStanding) kept.clear();
    lastStanding = standing;
    const known = kept.get(key);
    if (known?.standing === standing) return known.bytes;
    // Work from before a write is of no use here. Waiting for it holds a question to one worker while writes go on.
    const earlier = working.get(key);
    if (earlier && earlier.standing !== standing) await earlier.bytes.catch(() => {});
    const work = working.get(key);
    work?.askers.push(isWaiting);
    return (work ?? begin(key, question, standing, [isWaiting])).bytes;
  };
}
