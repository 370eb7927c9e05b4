import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compress, decompress } from '@/lib/packing/compress';
import { ownTurn } from './own-turn';
import { refuseTemporaryFolder } from './temporary-folder';

const HELD_CHARACTERS = 2 ** 21;

type Take = (text: AsyncIterable<string>) => Promise<void>;

/** It has no name, so it goes with this process however that ends. */
async function namelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `steelyard-spool-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

/**
 * The text that `produce` hands over, which never waits for its reader: what that has not read yet goes, compressed,
 * into a temporary file. So a slow reader holds no snapshot of the store open. It starts when this is first read.
 */
export async function* spooled(produce: (take: Take) => Promise<unknown>): AsyncGenerator<string> {
  const unread: (string | { position: number; length: number })[] = [];
  const changes = new EventEmitter();
  let file: FileHandle | undefined;
  let [heldCharacters, fileBytes, isWanted, isWhole] = [0, 0, true, false];

  async function put(piece: string): Promise<void> {
    if (heldCharacters < HELD_CHARACTERS) {
      heldCharacters += piece.length;
      return void unread.push(piece);
    }
    const packed = await compress(piece);
    file ??= await namelessFile().catch(refuseTemporaryFolder);
    await file.appendFile(packed).catch(refuseTemporaryFolder);
    unread.push({ position: fileBytes, length: packed.length });
    fileBytes += packed.length;
  }

  const produced = produce(async (text) => {
    if (!isWanted) return;
    for await (const piece of text) {
      await ownTurn();
      if (!isWanted) return;
      await put(piece);
      changes.emit('change');
    }
  });
  const ended = produced
    .catch(() => {})
    .then(() => {
      isWhole = true;
      changes.emit('change');
    });

  try {
    while (unread.length > 0 || !isWhole) {
      const piece = unread.shift();
      if (piece === undefined) await once(changes, 'change');
      else if (typeof piece === 'string') {
        heldCharacters -= piece.length;
        yield piece;
      } else {
        yield await decompress((await file!.read({ buffer: Buffer.alloc(piece.length), ...piece })).buffer);
      }
    }
    await produced;
  } finally {
    isWanted = false;
    ended.then(() => file?.close());
  }
}
