/** A view of many datasets asks the same of each at once. One query for them all reads each page of the store once. */
import { flatMap } from '@/lib/domain/flat-map';
import type { Reader } from './executor';

interface Gathering<Row> {
  keys: (readonly number[])[];
  rows: Promise<Map<number, Row>>;
}

/** Once every promise that can go on has. */
const endOfTurn = () => new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));

/** Gives a `read` whose calls in one turn of the event loop, where they differ only in their runs, are one call. */
export function gathered<Rest extends unknown[], Row extends { run_key: number }>(
  read: (db: Reader, runKeys: readonly number[], ...rest: Rest) => Promise<Row[]>,
) {
  const waiting = new WeakMap<Reader, Map<string, Gathering<Row>>>();

  function begin(db: Reader, rest: Rest, end: () => unknown): Gathering<Row> {
    const keys: Gathering<Row>['keys'] = [];
    async function readAll() {
      await endOfTurn();
      end();
      const rows = new Map<number, Row>();
      for (const row of await read(
        db,
        flatMap(keys, (own) => own),
        ...rest,
      ))
        rows.set(row.run_key, row);
      return rows;
    }
    return { keys, rows: readAll() };
  }

  return async (db: Reader, runKeys: readonly number[], ...rest: Rest): Promise<Map<number, Row>> => {
    const own = new Map<number, Row>();
    if (runKeys.length === 0) return own;
    const open = waiting.get(db) ?? waiting.set(db, new Map()).get(db)!;
    const name = JSON.stringify(rest);
    const gathering = open.get(name) ?? begin(db, rest, () => open.delete(name));
    open.set(name, gathering);
    gathering.keys.push(runKeys);
    const rows = await gathering.rows;
    if (gathering.keys.length === 1) return rows;
    for (const key of runKeys) {
      const row = rows.get(key);
      if (row) own.set(key, row);
    }
    return own;
  };
}
