import { existsSync } from 'node:fs';
import type { Db } from '@/db/executor';
import { copyTables, isEmptyStore } from '@/db/queries/copy';
import { writeWhole } from '@/db/whole-file';
import { Problem } from '@/lib/domain/errors';
import { openStore } from '@/lib/services/upkeep/store/open';
import { type Verification, verify } from './verify';

/** Copies a store as it stands at one moment into an empty one, and recomputes every digest before it commits. */
export function copyStore(from: Db, to: Db): Promise<Verification> {
  return to.write(async (tx) => {
    if (!(await isEmptyStore(tx))) throw new Problem('conflict', `${to.label} is not empty. Copy into a new store.`);
    await from.snapshot((source) => copyTables(source, tx));
    const verification = await verify(tx);
    const [fault] = verification.faults;
    if (fault)
      throw new Problem('invalid', `Nothing was copied, because report ${fault.id} is not intact: ${fault.reason}`);
    return verification;
  });
}

/** Writes a consistent copy, as a SQLite file, while others read and write. The file appears only once it is whole. */
export async function backUp(db: Db, file: string): Promise<void> {
  if (existsSync(file)) throw new Problem('conflict', `${file} exists already. Name a new file for the backup.`);
  await writeWhole(file, async (draft) => {
    if (db.copyTo) return db.copyTo(draft);
    const copy = await openStore(draft);
    await copy.write((tx) => db.snapshot((source) => copyTables(source, tx))).finally(() => copy.close());
  });
}
