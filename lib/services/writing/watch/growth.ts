import type { InputFile } from '@/lib/importers/format';
import { readRange } from '@/lib/importers/parsing/bytes';

/** How long a table must lie still before its tasks are sealed. */
export const QUIET_MS = { afterSave: 10_000, afterAppend: 60_000, longest: 30 * 60_000 };
const QUIET_PER_PAUSE = 5;
const TAIL_BYTES = 256;
/** A JSON array that grows loses its closing bracket. */
const CLOSING_BYTES = 4;

interface Seen {
  size: number;
  modifiedAt: number;
  changedAt: number;
  tail: Buffer;
  quietMs: number;
}

function tailOf(file: InputFile, size: number): Promise<Buffer> {
  const end = size - (/\.json$/i.test(file.name) ? CLOSING_BYTES : 0);
  return readRange(file, Math.max(0, size - TAIL_BYTES), Math.max(0, end)).catch(() => Buffer.alloc(0));
}

/** A table has no mark of having ended, so the rhythm of its writes has to tell. */
export class Growth {
  private readonly seen = new Map<string, Seen>();

  /** The time from which the file counts as finished, unless it changes again. */
  async settlesAt(file: InputFile, namesTasks = false): Promise<number> {
    let last = this.seen.get(file.path);
    if (last?.size !== file.size || last.modifiedAt !== file.modifiedAt) {
      const changedAt = Math.min(file.modifiedAt, Date.now());
      // Rows that come after a chosen id is sealed need another id, so such a table is given longer.
      let quietMs = namesTasks ? QUIET_MS.afterAppend : QUIET_MS.afterSave;
      if (last && file.size > last.size && last.tail.equals(await tailOf(file, last.size))) {
        const pause = changedAt - last.changedAt;
        // After a very long pause this is another run, which has shown no rhythm yet.
        const byRhythm = pause > QUIET_MS.longest ? 0 : Math.max(last.quietMs, QUIET_PER_PAUSE * pause);
        quietMs = Math.min(Math.max(QUIET_MS.afterAppend, byRhythm), QUIET_MS.longest);
      }
      last = { size: file.size, modifiedAt: file.modifiedAt, changedAt, tail: await tailOf(file, file.size), quietMs };
      this.seen.set(file.path, last);
    }
    return last.changedAt + last.quietMs;
  }
}
