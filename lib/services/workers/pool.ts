/**
 * Workers that stay for many jobs, one job at a time each. They are processes, as a thread that runs out of memory can
 * take its whole process with it.
 */
import type { ChildProcess } from 'node:child_process';
import { on, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool, TimeoutError } from 'tarn';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { forkWorker } from './child';
import { received, type SentError } from './sent-error';

const IDLE_MS = 30_000;
const QUEUE_MS = LIMITS.queueSeconds * 1000;
/** A worker takes a while to start and to get quick, so a short job is left to end although nobody wants it. */
const CHECK_WANTED_MS = 1000;
/** Starting the next worker at once would slow the first job down. */
const NEXT_WORKER_AFTER_MS = 500;
/** Most jobs that find every worker busy have one sooner than another could start. */
const GROW_AFTER_MS = 50;

export type Reply<Result = unknown> = { result: Result } | SentError;

export interface WorkerPool<Job, Result> {
  /** Once `isWanted` says no, a job that waits is dropped, and one that runs on is stopped with its worker. */
  run(job: Job, isWanted?: () => boolean): Promise<Result>;
  /** Waits for the jobs that are running. */
  close(): Promise<void>;
}

const unwanted = () => new Problem('unavailable', 'The request was cancelled.');

function lost(signal: NodeJS.Signals | null): Problem {
  const cause = signal === 'SIGABRT' || signal === 'SIGKILL' ? ', probably for want of memory' : '';
  return new Problem('unavailable', `The work for this request was cut short${cause}. The server's log may say more.`);
}

function nextMessage<Message>(worker: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    const onExit = (_: unknown, signal: NodeJS.Signals | null) => reject(lost(signal));
    worker.once('close', onExit).once('message', (message) => {
      worker.off('close', onExit);
      resolve(message as Message);
    });
  });
}

function resultOf<Result>(reply: Reply<Result>): Result {
  if ('result' in reply) return reply.result;
  throw received(reply);
}

function start(name: string) {
  // The server's cap on memory holds for each worker. Its other flags, such as a debugger's port, are its own.
  const execArgv = process.execArgv.filter((flag) => /^--max[-_]old[-_]space[-_]size=/.test(flag));
  // A failure to start or to send also closes the worker, and is reported then.
  const worker = forkWorker(name, { execArgv, serialization: 'advanced' }).on('error', () => {});
  const ready = nextMessage(worker).then(() => worker);
  ready.catch(() => {});
  return { worker, ready };
}

async function stop(worker: ChildProcess): Promise<void> {
  if (worker.kill('SIGKILL')) await once(worker, 'exit');
}

/**
 * Runs jobs in the entry `name` of cli/workers, which calls `serveJobs`. The first of the `kept` workers starts now, and
 * the others of them once there is work. More start while jobs wait, up to `most`, and leave when they are idle.
 */
export function startPool<Job extends object, Result>(
  name: string,
  { kept, most }: { kept: number; most: number },
): WorkerPool<Job, Result> {
  let standby: ReturnType<typeof start> | undefined = start(name);
  let nextWorker: NodeJS.Timeout | undefined;
  const pool: Pool<ChildProcess> = new Pool<ChildProcess>({
    async create() {
      if (!standby && pool.numUsed() > 0) {
        await sleep(GROW_AFTER_MS);
        if (pool.numPendingAcquires() === 0) throw new Error('No job waits any more.');
      }
      const { ready } = standby ?? start(name);
      standby = undefined;
      return ready;
    },
    validate: (worker) => worker.connected && !worker.killed,
    destroy: stop,
    ...{ min: kept, max: most, idleTimeoutMillis: IDLE_MS, acquireTimeoutMillis: QUEUE_MS, propagateCreateError: true },
  });
  const isShort = () => !standby && pool.numUsed() + pool.numFree() + pool.numPendingCreates() < kept;

  function startNextSoon(): void {
    if (nextWorker || !isShort()) return;
    nextWorker = setTimeout(() => {
      nextWorker = undefined;
      if (isShort()) standby = start(name);
    }, NEXT_WORKER_AFTER_MS);
  }

  return {
    async run(job, isWanted = () => true) {
      const worker = await pool.acquire().promise.catch((error) => {
        throw error instanceof TimeoutError
          ? new Problem(
              'unavailable',
              `The server was too busy to begin this within ${LIMITS.queueSeconds} seconds. Try again.`,
            )
          : error;
      });
      startNextSoon();
      const checking = setInterval(() => isWanted() || stop(worker), CHECK_WANTED_MS);
      try {
        if (!isWanted()) throw unwanted();
        worker.send(job);
        return resultOf(await nextMessage<Reply<Result>>(worker));
      } catch (error) {
        throw worker.killed ? unwanted() : error;
      } finally {
        clearInterval(checking);
        pool.release(worker);
      }
    },
    async close() {
      await pool.destroy();
      clearTimeout(nextWorker);
      if (standby) await stop(standby.worker);
    },
  };
}

/** One worker that is sent jobs ahead, so that it never waits for a busy caller. It must answer them in order. */
export function startQueue<Job extends object, Result>(name: string): WorkerPool<Job, Result> {
  const { worker, ready } = start(name);
  const replies = ready.then(() => on(worker, 'message', { close: ['close'] }));
  return {
    async run(job) {
      const next = (await replies).next();
      worker.send(job);
      const { done, value } = await next;
      if (done) throw lost(worker.signalCode);
      return resultOf<Result>(value[0]);
    },
    close: () => stop(worker),
  };
}
