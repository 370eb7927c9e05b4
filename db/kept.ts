/** What a process remembers of a store from one question to the next, all within one bound. */
import { LRUCache } from 'lru-cache';
import type { Reader } from './executor';

const MIB = 2 ** 20;
const KEPT_BYTES = 96 * MIB;
/** What is large or passing goes soon after its last use, so that a server stays small. */
const LARGE_BYTES = MIB;
const UNUSED_MS = 30_000;
const BYTES_BESIDE = 300;

const stores = new WeakMap<Reader, LRUCache<string, { version: string; value: unknown }>>();

function entriesOf(db: Reader) {
  if (!stores.has(db)) stores.set(db, new LRUCache({ maxSize: KEPT_BYTES, ttlAutopurge: true, updateAgeOnGet: true }));
  return stores.get(db)!;
}

interface Keeping<Value> {
  name: string;
  /** It must differ whenever the value may. Leave it out only for what never changes, as under a run's key. */
  version?: string;
  /** About how much memory a value holds. */
  bytes(value: Value): number;
  /** Soon nothing will ask for it again, as with the figures of a running task. */
  isPassing?: boolean;
}

/** What `work` gave under this name and version, or what it gives now. It is handed the value of an earlier version. */
export async function kept<Value>(
  db: Reader,
  { name, version = '', bytes, isPassing }: Keeping<Value>,
  work: (earlier?: Value) => Promise<Value>,
): Promise<Value> {
  const entries = entriesOf(db);
  const known = entries.get(name);
  if (known?.version === version) return known.value as Value;
  const value = await work(known?.value as Value | undefined);
  const size = Math.ceil(bytes(value)) + name.length + version.length + BYTES_BESIDE;
  entries.set(name, { version, value }, { size, ttl: isPassing || size > LARGE_BYTES ? UNUSED_MS : 0 });
  return value;
}
