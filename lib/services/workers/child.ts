import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';

export function forkWorker(name: string, options: ForkOptions): ChildProcess {
  const entry = path.join(process.env.STEELYARD_ROOT!, 'dist', `${name}.js`);
  return fork(/* turbopackIgnore: true */ entry, { stdio: ['ignore', 'ignore', 'inherit', 'ipc'], ...options });
}

/** Starts an entry of cli/workers and sends it its job, so that parsing never holds up the server's event loop. */
export function startWorker(name: 'upload' | 'watch' | 'export', job: object, cwd?: string): ChildProcess {
  const child = forkWorker(name, {
    cwd,
    execArgv: [],
    stdio: ['ignore', name === 'export' ? 'pipe' : 'ignore', 'inherit', 'ipc'],
  });
  child.send(job);
  return child;
}

let printing = 0;

/** What a worker prints. It starts when this is first read, and ends when its reader leaves. */
export function outputOf(name: 'export', job: object): AsyncGenerator<string> {
  if (printing >= LIMITS.concurrentExports) {
    const message = `The server is at its limit of ${LIMITS.concurrentExports} exports at one time. Try again when one has ended.`;
    throw new Problem('too_many_requests', message);
  }
  return printed(name, job);
}

async function* printed(name: 'export', job: object): AsyncGenerator<string> {
  const child = startWorker(name, job);
  printing += 1;
  const ended = once(child, 'exit').catch(() => [null]);
  try {
    yield* child.stdout!.setEncoding('utf8');
    const [code] = await ended;
    if (code !== 0) throw new Error(`The ${name} stopped short.`);
  } finally {
    printing -= 1;
    child.kill();
  }
}
