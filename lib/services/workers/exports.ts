import { once } from 'node:events';
import pLimit from 'p-limit';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { startWorker } from './child';
import { spooled } from './spool';

const WORKERS = 4;
/** At the limit, an export that nobody has read for this long gives its place up. */
const GIVES_WAY_AFTER_MS = 10_000;

interface Place {
  text: AsyncGenerator<string>;
  unreadSince: number;
}

const inTurn = pLimit(WORKERS);
const places = new Set<Place>();

async function* printed(job: object): AsyncGenerator<string> {
  const child = startWorker('export', job);
  const ended = once(child, 'exit').catch(() => [null]);
  try {
    yield* child.stdout!.setEncoding('utf8');
    const [code] = await ended;
    if (code !== 0) throw new Error('The export stopped short.');
  } finally {
    child.kill();
  }
}

function makeRoom(): void {
  if (places.size < LIMITS.concurrentExports) return;
  const [longest] = [...places].sort((a, b) => a.unreadSince - b.unreadSince) as [Place];
  if (Date.now() - longest.unreadSince < GIVES_WAY_AFTER_MS) {
    const message = `The server is at its limit of ${LIMITS.concurrentExports} exports at one time. Try again when one has ended.`;
    throw new Problem('too_many_requests', message);
  }
  places.delete(longest);
  longest.text.return(undefined);
}

async function* sent(job: object): AsyncGenerator<string> {
  const place = { text: spooled((take) => inTurn(take, printed(job))), unreadSince: Number.MAX_SAFE_INTEGER };
  places.add(place);
  try {
    for await (const piece of place.text) {
      place.unreadSince = Date.now();
      yield piece;
      place.unreadSince = Number.MAX_SAFE_INTEGER;
    }
    if (!places.has(place)) throw new Error('An export that nobody was reading gave its place to another.');
  } finally {
    places.delete(place);
  }
}

/** An export or a view's long download, made by a process of its own. It starts when this is first read, and ends when its reader leaves. */
export function exportText(job: { ids: string[] } | { view: object }): AsyncGenerator<string> {
  makeRoom();
  return sent({ db: process.env.STEELYARD_DB, ...job });
}
