/** A large request body waits, not yet redacted, in a folder of its own, which must not outlast its server. */
import { rmSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRunning } from '@/db/is-running';
import { createUploadFolder, removeFolder, UPLOAD_PREFIX } from './import/scratch-folder';

/** A process id says nothing about another machine or container that shares the temporary folder. */
const MARK = `body-${encodeURIComponent(hostname())}@`;
const live = new Set<string>();

function removeLive(): void {
  for (const folder of live) rmSync(folder, { recursive: true, force: true });
}

/** Removes `folder` if this process ends before `work` does. */
export async function removingOnExit<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  if (live.size === 0) process.on('exit', removeLive);
  live.add(folder);
  try {
    return await work();
  } finally {
    live.delete(folder);
    if (live.size === 0) process.off('exit', removeLive);
  }
}

export async function withBodyFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await createUploadFolder(`${MARK}${process.pid}-`);
  return removingOnExit(folder, () => work(folder).finally(() => removeFolder(folder)));
}

/** Removes what killed servers left. To be called before the first request, as one of them may have had this process's id. */
export async function removeOrphanedBodies(): Promise<void> {
  const prefix = UPLOAD_PREFIX + MARK;
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    if (!name.startsWith(prefix)) continue;
    const pid = Number.parseInt(name.slice(prefix.length), 10);
    if (pid === process.pid || !isRunning(pid)) await removeFolder(join(tmpdir(), name)).catch(() => {});
  }
}
