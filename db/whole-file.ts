/** A file that appears only once it is whole, and leaves nothing behind if it never is. */
import { spawn } from 'node:child_process';
import { readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** SQLite keeps these beside a file that it is writing. */
const ENDINGS = ['', '-journal', '-wal', '-shm'];
const DRAFT = /\.steelyard-\d+\.partial$/;
/** A process on another machine, or in another container, may be at work on a draft that changed since. */
const ABANDONED_AFTER_MS = 3_600_000;

/** A killed process runs no code of its own, so another one waits for its end of a pipe to close. */
const REMOVE_WHEN_ORPHANED = `process.stdin.resume().on('close', () => {
  for (const file of process.argv.slice(1)) require('node:fs').rmSync(file, { force: true });
});`;

const filesOf = (draft: string) => ENDINGS.map((ending) => draft + ending);
const remove = (draft: string) => Promise.all(filesOf(draft).map((file) => rm(file, { force: true })));

/** What is left where the whole machine stopped: any draft of this file, and old ones of others. */
async function removeAbandoned(file: string): Promise<void> {
  for (const name of await readdir(dirname(file))) {
    if (!DRAFT.test(name)) continue;
    const draft = join(dirname(file), name);
    const isOld = Date.now() - (await stat(draft)).mtimeMs > ABANDONED_AFTER_MS;
    if (isOld || name.replace(DRAFT, '') === basename(file)) await remove(draft);
  }
}

/** Has `write` make a draft beside `file`, which then takes its name. */
export async function writeWhole<Result>(file: string, write: (draft: string) => Promise<Result>): Promise<Result> {
  const draft = `${file}.steelyard-${process.pid}.partial`;
  // A folder that cannot be read is reported by `write`, in its own words.
  await removeAbandoned(file).catch(() => {});
  const watcher = spawn(process.execPath, ['-e', REMOVE_WHEN_ORPHANED, '--', ...filesOf(draft)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  }).on('error', () => {});
  try {
    const result = await write(draft);
    await rename(draft, file);
    return result;
  } finally {
    watcher.kill();
    await remove(draft).catch(() => {});
  }
}
