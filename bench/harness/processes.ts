/** Runs the built product as a user does. Memory and CPU time are read from Linux's /proc. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const ROOT = join(import.meta.dirname, '../..');
const STEELYARD = join(ROOT, 'dist/steelyard.js');

const MEMORY_EVERY_MS = 20;
const MS_PER_TICK = 10;

const running = new Set<ChildProcess>();
process.once('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** The heap that no input may outgrow. Threads and child processes inherit it. */
export const CAPPED = { NODE_OPTIONS: '--max-old-space-size=512' };

type Settings = Record<string, string>;

function start(args: string[], env: Settings = {}) {
  const settings = Object.entries({ ...process.env, ...env }).filter(([name]) => !/^(STEELYARD_|PORT$)/.test(name));
  const child = spawn(process.execPath, args, { env: Object.fromEntries(settings) as NodeJS.ProcessEnv });
  running.add(child);
  child.once('exit', () => running.delete(child));
  return child;
}

/** The memory held now, the part of it that no other process shares, and its peak. */
type Field = 'VmRSS' | 'RssAnon' | 'VmHWM';

/** A process that is exiting has none. */
function mebibytes(pid: number, field: Field): number {
  const [, kibibytes = 0] = new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return Number(kibibytes) / 1024;
}

/** Of each child that is alive. One may end while it is being looked at. */
function childrenMib(pid: number, field: Field): number[] {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.map((child) => mebibytes(Number(child), field));
  } catch {
    return [];
  }
}

/** With its workers, whose program and libraries are its own and count once. */
const withWorkersMib = (pid: number) =>
  childrenMib(pid, 'RssAnon').reduce((sum, own) => sum + own, mebibytes(pid, 'VmRSS'));

/** User and system time of the children that have ended. */
function childrenCpuMs(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1)!.split(' ');
  return (Number(fields[13]) + Number(fields[14])) * MS_PER_TICK;
}

export interface Finished {
  ms: number;
  cpuMs: number;
  peakMib: number;
  stdout: string;
}

/** Runs Node to its end, and throws unless it exits with 0. */
export async function runNode(args: string[]): Promise<Finished> {
  const [cpuBefore, started] = [childrenCpuMs(), performance.now()];
  const child = start(args);
  let peakMib = 0;
  const watching = setInterval(() => {
    peakMib = Math.max(peakMib, mebibytes(child.pid!, 'VmHWM'), withWorkersMib(child.pid!));
  }, MEMORY_EVERY_MS);
  child.once('exit', () => clearInterval(watching));
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const ms = performance.now() - started;
  if (code !== 0)
    throw new Error(`${args.slice(0, 3).join(' ')} exited with ${code}:\n${stderr}${stdout.slice(0, 999)}`);
  return { ms, cpuMs: childrenCpuMs() - cpuBefore, peakMib, stdout };
}

export const runCommand = (db: string, ...args: string[]) => runNode([STEELYARD, ...args, '--db', db]);

export interface Server {
  url: string;
  /** When the process was spawned, by `performance.now()`. */
  spawnedAt: number;
  /** With its workers. */
  residentMib(): number;
  peakMib(): number;
  childrenPeakMib(): number;
}

/** Runs a Node program that prints the address that it listens on, for as long as `work` takes. */
export async function withListener<Result>(
  args: string[],
  work: (server: Server) => Promise<Result>,
  env?: Settings,
): Promise<Result> {
  const spawnedAt = performance.now();
  const child = start(args, env);
  const [closed, stderr] = [once(child, 'close'), text(child.stderr)];
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (line) => {
      const [, address] = /listening on (\S+)/.exec(String(line)) ?? [];
      if (address) resolve(address);
    });
    stderr.then((said) => reject(new Error(`The server did not start:\n${said}`)));
  });
  try {
    return await work({
      url,
      spawnedAt,
      residentMib: () => withWorkersMib(child.pid!),
      peakMib: () => mebibytes(child.pid!, 'VmHWM'),
      childrenPeakMib: () => Math.max(0, ...childrenMib(child.pid!, 'VmHWM')),
    });
  } finally {
    child.kill();
    await closed;
  }
}

export function withServer<Result>(
  db: string,
  work: (server: Server) => Promise<Result>,
  args: string[] = [],
  env?: Settings,
) {
  return withListener([STEELYARD, 'serve', ...args, '--port', '0', '--tz', 'UTC', '--db', db], work, env);
}

export const withDemo = <Result>(work: (server: Server) => Promise<Result>) =>
  withListener([STEELYARD, 'demo', '--port', '0', '--tz', 'UTC'], work);
