import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';
import path from 'node:path';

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
  // From here, so that its start gives way to the server too, and the threads that it is yet to make.
  if (child.pid) setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  child.send(job);
  return child;
}
