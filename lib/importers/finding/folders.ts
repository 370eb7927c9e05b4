import path from 'node:path';
import type { InputFile } from '../format';
import { entryOf } from '../recording/tally';
import { slashedPath } from './layout';

/** A folder's files, by their paths inside it. */
export type Folder = Map<string, InputFile>;

export const parentOf = (slashed: string) => path.posix.dirname(slashed);
export const folderOf = (file: InputFile) => parentOf(slashedPath(file));

/** Gives each file to the nearest of `roots` that it lies in. */
export function filesByRoot(files: InputFile[], roots: Set<string>): Map<string, Folder> {
  const folders = new Map<string, Folder>();
  for (const file of roots.size > 0 ? files : []) {
    const whole = slashedPath(file);
    for (let cut = whole.lastIndexOf('/'); cut > 0; cut = whole.lastIndexOf('/', cut - 1)) {
      const root = whole.slice(0, cut);
      if (!roots.has(root)) continue;
      entryOf(folders, root, () => new Map()).set(whole.slice(cut + 1), file);
      break;
    }
  }
  return folders;
}

/** The name of the folder that holds a file. Null for an upload that came without one. */
export function holderName(file: InputFile, isUpload = false): string | null {
  return isUpload && !file.name.includes('/') ? null : path.posix.basename(folderOf(file));
}
