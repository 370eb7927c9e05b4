/** Generated stores and files are kept between runs, under a hash of the code that made them. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Db } from '@/db/executor';
import { openStore } from '@/lib/services/upkeep/store/open';
import type { Bench } from './context';
import { ROOT } from './processes';

function hashOf(...folders: string[]): string {
  const hash = createHash('sha256');
  for (const folder of folders) {
    const files = readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    for (const file of files.sort()) hash.update(readFileSync(file));
  }
  return hash.digest('hex').slice(0, 8);
}

const FILES_HASH = hashOf('bench/data', 'bench/formats');
const STORES_HASH = hashOf(
  'bench/data',
  'bench/stores',
  'db/migrations',
  'lib/packing',
  'lib/services/writing/ingest',
  'lib/services/figures',
);

/** The location of the store called `name`, which `fill` makes unless it is there. */
export async function keptStore({ engine }: Bench, name: string, fill: (db: Db) => Promise<void>): Promise<string> {
  const current = `${name}.${STORES_HASH}`;
  const existing = (await engine.names()).filter((other) => other.startsWith(`${name}.`));
  if (!existing.includes(current)) {
    console.error(`Making the store ${name}...`);
    for (const stale of existing) await engine.remove(stale);
    const db = await openStore(await engine.create(`${name}.draft`));
    await fill(db).finally(() => db.close());
    await engine.rename(`${name}.draft`, current);
  }
  return engine.location(current);
}

/** The folder called `name`, which `fill` writes unless it is there. */
export function keptFolder({ folder }: Bench, name: string, fill: (folder: string) => void): string {
  const parent = join(folder, 'files', name);
  const current = join(parent, FILES_HASH);
  if (!existsSync(current)) {
    console.error(`Writing the files of ${name}...`);
    rmSync(parent, { recursive: true, force: true });
    mkdirSync(join(parent, 'draft'), { recursive: true });
    fill(join(parent, 'draft'));
    renameSync(join(parent, 'draft'), current);
  }
  return current;
}
