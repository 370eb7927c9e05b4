import { once } from 'node:events';
import type { ImportOptions } from '@/lib/importers/format';
import { startWorker } from '@/lib/services/workers/child';
import { received, type SentError } from '@/lib/services/workers/sent-error';

export interface WatchJob extends ImportOptions {
  paths: string[];
  /** The store's file or URL. */
  db: string;
}

export type WatchMessage = { type: 'log'; line: string } | { type: 'ready' } | ({ type: 'error' } & SentError);

export interface Watcher {
  /** Resolves after the first import. */
  ready: Promise<void>;
  stop(): Promise<void>;
}

/** Imports `paths` and keeps them imported, in a process of its own. */
export function watchPaths({ log, ...job }: WatchJob & { log: (line: string) => void }): Watcher {
  const child = startWorker('watch', job);
  const ended = once(child, 'exit').catch(() => {});
  let isWatching = false;
  const ready = new Promise<void>((resolve, reject) => {
    child.on('message', (message: WatchMessage) => {
      if (message.type === 'log') log(message.line);
      else if (message.type === 'error') reject(received(message));
      else {
        isWatching = true;
        resolve();
      }
    });
    child.on('error', reject);
    child.on('close', (code, signal) => {
      const cause = `The watcher stopped (${signal ?? `exit ${code}`}). Start the server again to follow changes.`;
      if (isWatching && signal !== 'SIGTERM') log(cause);
      reject(new Error(cause));
    });
  });
  return {
    ready,
    async stop() {
      ready.catch(() => {});
      // An import is atomic, so one that is under way may simply end here.
      child.kill();
      await ended;
    },
  };
}
