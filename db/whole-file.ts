/** A file that appears only once it is whole, and leaves nothing behind if it never is. */
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { link, readdir, rename, rm, stat } from 'node:fs/promises';
import { uptime } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { Problem } from '@/lib/domain/errors';
import { isRunning } from './is-running';

/** SQLite keeps these beside a file that it is writing. */
const ENDINGS = ['', '-journal', '-wal', '-shm'];
const DRAFT = /\.steelyard-(\d+)\.partial$/;
/** A process on another machine, or in another container, may be at work on a draft that changed since. */
const ABANDONED_AFTER_MS = 3_600_000;

/** A killed process runs no code of its own, so another one waits for its end of a pipe to close. */
const REMOVE_WHEN_ORPHANED = `process.stdin.resume().on('close', () => {
  for (const file of process.argv.slice(1)) require('node:fs').rmSync(file, { force: true });
});`;

const filesOf = (draft: string) => ENDINGS.map((ending) => draft + ending);
const remove = (draft: string) => Promise.all(filesOf(draft).map((file) => rm(file, { force: true })));

/** For hours SQLite may write to its log alone. */
async function idleMs(draft: string): Promise<number> {
  const found = await Promise.all(filesOf(draft).map((file) => stat(file).catch(() => null)));
  return Date.now() - Math.max(...found.map((stats) => stats?.mtimeMs ?? 0));
}

/** Removes what is left where the whole machine stopped, and refuses a file that another command is writing. */
async function makeWayFor(file: string): Promise<void> {
  // A folder that cannot be read is reported by `write`, in its own words.
  for (const name of await readdir(dirname(file)).catch(() => [])) {
    const pid = DRAFT.exec(name)?.[1];
    if (!pid) continue;
    const draft = join(dirname(file), name);
    const isOfFile = name.replace(DRAFT, '') === basename(file);
    const idle = await idleMs(draft);
    // After a restart of the machine, another process may have the writer's id.
    const isOrphaned = !isRunning(Number(pid)) || idle > uptime() * 1000;
    if (idle > ABANDONED_AFTER_MS || (isOfFile && isOrphaned)) await remove(draft).catch(() => {});
    else if (isOfFile)
      throw new Problem('conflict', `Another command is writing ${file}. If none is, remove ${draft}.`);
  }
}

/** Unlike a rename, a link never replaces a file. Some file systems have no links. */
function publish(draft: string, file: string): Promise<void> {
  return link(draft, file).catch(() => {
    if (existsSync(file)) throw new Problem('conflict', `${file} was made meanwhile, and is left as it is.`);
    return rename(draft, file);
  });
}

/** Has `write` make a draft beside `file`, which then takes its name. */
export async function writeWhole<Result>(file: string, write: (draft: string) => Promise<Result>): Promise<Result> {
  const draft = `${file}.steelyard-${process.pid}.partial`;
  await makeWayFor(file);
  const watcher = spawn(process.execPath, ['-e', REMOVE_WHEN_ORPHANED, '--', ...filesOf(draft)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  }).on('error', () => {});
  try {
    const result = await write(draft);
    await publish(draft, file);
    return result;
  } finally {
    watcher.kill();
    await remove(draft).catch(() => {});
  }
}
