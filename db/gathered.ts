/**
 * A view asks the same of many datasets or metrics at once. One query for them all reads each page of the store once,
 * and takes one round trip.
 */
import { flatMap } from '@/lib/domain/flat-map';
import type { Reader } from './executor';

/** Once every promise that can go on has. */
const endOfTurn = () => new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));

/** Gives a `read` whose calls in one turn of the event loop, where they differ only in `ask`, are one call. */
export function together<Ask, Rest extends unknown[], Result>(
  read: (db: Reader, asks: Ask[], ...rest: Rest) => Promise<Result>,
) {
  const waiting = new WeakMap<Reader, Map<string, { asks: Ask[]; result: Promise<Result> }>>();

  return (db: Reader, ask: Ask, ...rest: Rest): Promise<Result> => {
    const open = waiting.get(db) ?? waiting.set(db, new Map()).get(db)!;
    const name = JSON.stringify(rest);
    if (!open.has(name)) {
      const asks: Ask[] = [];
      const result = endOfTurn().then(() => {
        open.delete(name);
        return read(db, asks, ...rest);
      });
      open.set(name, { asks, result });
    }
    open.get(name)!.asks.push(ask);
    return open.get(name)!.result;
  };
}

/** Calls that differ only in their runs are one call, and each gets its own runs' rows. */
export function gathered<Rest extends unknown[], Row extends { run_key: number }>(
  read: (db: Reader, runKeys: readonly number[], ...rest: Rest) => Promise<Row[]>,
) {
  const readAll = together(async (db, lists: (readonly number[])[], ...rest: Rest) => {
    const rows = new Map<number, Row>();
    const runKeys = flatMap(lists, (own) => own);
    for (const row of await read(db, runKeys, ...rest)) rows.set(row.run_key, row);
    return { rows, isShared: lists.length > 1 };
  });

  return async (db: Reader, runKeys: readonly number[], ...rest: Rest): Promise<Map<number, Row>> => {
    const own = new Map<number, Row>();
    if (runKeys.length === 0) return own;
    const { rows, isShared } = await readAll(db, runKeys, ...rest);
    if (!isShared) return rows;
    for (const key of runKeys) {
      const row = rows.get(key);
      if (row) own.set(key, row);
    }
    return own;
  };
}

/** As `gathered`. Calls that then differ only in their metric are one call too. */
export function gatheredByMetric<Rest extends unknown[], Row extends { run_key: number; metric: string }>(
  read: (db: Reader, metrics: string[], runKeys: readonly number[], ...rest: Rest) => Promise<Row[]>,
) {
  const readAll = together(read);
  return gathered(async (db, runKeys, metric: string, ...rest: Rest) =>
    (await readAll(db, metric, runKeys, ...rest)).filter((row) => row.metric === metric),
  );
}
