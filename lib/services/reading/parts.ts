/** Parts of answers that rest on a few datasets, and so outlast a write to any other. */
import { hash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { Reader } from '@/db/executor';
import { kept } from '@/db/kept';
import { ALL_DATASETS, readRevisions, scopeOf } from '@/db/queries/revisions';
import type { Definitions } from '@/lib/domain/definitions';
import { readMeasurements } from './judges/measurements';

const hashOf = (value: unknown) => hash('sha256', serialize(value), 'base64');

const keepers = new WeakSet<Reader>();

/** For a reader that lives long, and that sees one moment of the store for the whole of each question. */
export const keepPartsFor = (db: Reader) => void keepers.add(db);

type Parts = <Part>(name: unknown[], datasets: readonly string[], work: () => Promise<Part>) => Promise<Part>;

/**
 * Keeps parts that rest on some of these datasets. A part is plain data, and `name` holds all that it was asked with,
 * its period as resolved. It may read those datasets' runs and reviews, the definitions, saved sets, and what is known
 * of metrics and judges. It may not read the clock, gate checks or the record of who did what.
 */
export async function partsOn(db: Reader, datasets: readonly string[], definitions: Definitions): Promise<Parts> {
  if (!keepers.has(db)) return (_name, _own, work) => work();
  const [revisions, judges] = await Promise.all([
    readRevisions(db, [ALL_DATASETS, ...datasets.map(scopeOf)]),
    // Labels on one dataset validate a judge on all of them.
    readMeasurements(db, definitions).then(hashOf),
  ]);
  return async (name, own, work) => {
    const version = [judges, ...[ALL_DATASETS, ...own.map(scopeOf)].map((scope) => revisions.get(scope))].join();
    const keeping = { name: hashOf([name, own]), version, bytes: (bytes: Buffer) => bytes.length };
    return deserialize(await kept(db, keeping, async () => serialize(await work())));
  };
}
