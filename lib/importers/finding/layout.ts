import path from 'node:path';
import type { InputFile } from '../format';
import { parseTime } from '../recording/time';

/** The whole path, as the user may have named a folder inside the run. */
export function slashedPath(file: InputFile): string {
  return file.path.replaceAll(path.sep, '/');
}

/** How the user would name `root`, a folder that holds `file`. */
export function folderName(root: string, file: InputFile): string {
  const depth = slashedPath(file).slice(root.length).split('/').length - 1;
  return path.posix.join(file.name, '../'.repeat(depth)).replace(/\/$/, '');
}

/** The last `YYYYMMDD_HHMMSS` in a name. */
export function stampIn(text: string): string | null {
  return text.match(/(?<!\d)\d{8}_\d{6}(?!\d)/g)?.at(-1) ?? null;
}

export function stampTime(stamp: string | null, tz: string): number | null {
  return parseTime(stamp, tz, 'yyyyMMdd_HHmmss');
}
