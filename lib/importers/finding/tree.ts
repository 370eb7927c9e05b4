import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { Problem } from '@/lib/domain/errors';
import type { InputFile } from '../format';
import { causeOf, readRange } from '../parsing/bytes';
import { pauseIfDue } from '../parsing/pause';

const HEAD_BYTES = 64 * 1024;
const SMALL_HEAD_BYTES = 1024;
/** Tools' own files. Jupyter's are stale copies of results, and macOS's have the names of results. */
const IGNORED = /^(?:\.git|node_modules|\.ipynb_checkpoints|__MACOSX|\.DS_Store|\._.*)$/s;

type OnUnreadable = (name: string, reason: string) => void;

export function inputFile(absolute: string, name: string, stats: Pick<Stats, 'size' | 'mtimeMs'>): InputFile {
  // All but small heads are held weakly, because those of a large tree would fill the memory.
  let small: Buffer | undefined;
  let held: WeakRef<Buffer> | undefined;
  const file: InputFile = {
    path: absolute,
    name,
    size: stats.size,
    modifiedAt: Math.floor(stats.mtimeMs),
    async head() {
      const head = small ?? held?.deref() ?? (await readRange(file, 0, Math.min(file.size, HEAD_BYTES)));
      if (head.length <= SMALL_HEAD_BYTES) small = head;
      else held = new WeakRef(head);
      return head;
    },
  };
  return file;
}

/**
 * Every file at or under `paths`, once each, sorted by name. A path that was asked for and cannot be read is a problem.
 * One found inside a folder, such as a dangling link, goes to `onUnreadable` and stops nothing.
 */
export async function listFiles(paths: string[], onUnreadable?: OnUnreadable): Promise<InputFile[]> {
  const files = new Map<string, InputFile>();
  const seenFolders = new Set<string>();

  async function visit(absolute: string, name: string): Promise<void> {
    const stats = statSync(absolute);
    if (stats.isFile()) {
      if (!files.has(absolute)) files.set(absolute, inputFile(absolute, name, stats));
      return pauseIfDue();
    }
    if (!stats.isDirectory()) throw new Error('it is neither a file nor a folder');
    const real = realpathSync.native(absolute);
    if (seenFolders.has(real)) return;
    seenFolders.add(real);
    // Links come last, so that a folder is listed under its own name and not under a link such as `latest`.
    const entries = readdirSync(absolute, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()))) {
      if (IGNORED.test(entry.name)) continue;
      const child = path.posix.join(name, entry.name);
      await visit(path.join(absolute, entry.name), child).catch((error) => onUnreadable?.(child, causeOf(error)));
    }
  }

  for (const given of paths) {
    const name = path.normalize(given).replaceAll(path.sep, '/');
    await visit(path.resolve(given), name).catch((error) => {
      throw new Problem(error.code === 'ENOENT' ? 'not_found' : 'invalid', `${given}: ${causeOf(error)}`);
    });
  }
  return [...files.values()].sort(byName);
}

export const byName = (a: InputFile, b: InputFile) => (a.name < b.name ? -1 : Number(a.name > b.name));

/** The files beside `file` whose base name is wanted, whether or not the user named them. */
export function siblingsOf(file: InputFile, wanted: (base: string) => boolean): InputFile[] {
  const folder = path.dirname(file.path);
  return readdirSync(folder)
    .filter((base) => wanted(base) && !IGNORED.test(base))
    .sort()
    .flatMap((base) => {
      const absolute = path.join(folder, base);
      const stats = statSync(absolute, { throwIfNoEntry: false });
      return stats?.isFile() ? inputFile(absolute, path.posix.join(path.posix.dirname(file.name), base), stats) : [];
    });
}

export function baseName(file: InputFile): string {
  return path.basename(file.path);
}

/** The start of a file as text, for recognising it. Empty if it cannot be read, so that no format claims it. */
export async function headText(file: InputFile): Promise<string> {
  const head = await file.head().catch(() => Buffer.alloc(0));
  return head.toString().replace(/^\uFEFF/, '');
}
