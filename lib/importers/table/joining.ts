/** Finds the tables that hold different items of one run, such as the shards that workers write. */
import { isProblem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { entryOf } from '@/lib/importers/recording/tally';
import type { ImportEvent, InputFile, TableOptions } from '../format';
import { readRange } from '../parsing/bytes';
import { cellOf } from './columns';
import type { OpenTable } from './opened';

/** Shards of one run begin at about the same time. Tables dated further apart are two runs. */
const SAME_RUN_MS = 24 * 3_600_000;
const TAIL_BYTES = 64 * 1024;

/** The systems and datasets of a table. Null where only reading all of it would tell. */
export type Subjects = Record<'system' | 'dataset', string[] | null>;

interface Part {
  isSummary: boolean;
  startedAt: number | null;
  items: Set<string>;
}

/** What a table has of each run, by the run's key. */
export type Parts = Map<string, Part>;

export interface Joinable {
  subjects: Subjects;
  parts(): Promise<Parts>;
}

/** A long table whose first rows and last line name one system is taken to hold no other, which spares reading it twice. */
export async function subjectsOf(file: InputFile, tables: OpenTable[], options: TableOptions): Promise<Subjects> {
  const tail = tables.every(({ isWhole }) => isWhole)
    ? ''
    : String(await readRange(file, Math.max(0, file.size - TAIL_BYTES), file.size));
  const lastLine = tail.trimEnd().split('\n').at(-1)!;
  const lastCells = new Set(lastLine.split(/[,;\t|"]/).map((cell) => cell.trim()));
  async function namesOf(role: keyof Subjects): Promise<string[] | null> {
    const names = new Set<string>();
    let isSure = true;
    for (const { table, columns, first, isWhole } of tables) {
      const column = columns.roles.get(role);
      const all = column && !isWhole && table.column?.(String(column.key));
      for await (const rows of all || [first.rows])
        for (const row of rows) names.add(String((column && cellOf(row, column)) ?? '').trim() || options[role]!);
      isSure &&= isWhole || !column || Boolean(all);
    }
    return isSure || (names.size === 1 && lastCells.has([...names][0]!)) ? [...names] : null;
  }
  return { system: await namesOf('system'), dataset: await namesOf('dataset') };
}

/** `read` is told whether to allow for a torn last line. A table that cannot be read has no parts, and fails alone. */
export async function partsOf(read: (growing: boolean) => AsyncIterable<ImportEvent>, growing = false): Promise<Parts> {
  const items = new Map<string, Set<string>>();
  const parts: Parts = new Map();
  try {
    for await (const event of read(growing)) {
      if (event.type !== 'samples' && event.type !== 'task') continue;
      const own = entryOf(items, event.task, () => new Set());
      if (event.type === 'samples') {
        for (const { subset = '', item, repeat = 0 } of event.samples)
          own.add([event.dataset, subset, item, repeat].join('\n'));
        continue;
      }
      const isSummary = own.size === 0;
      for (const { dataset, reported = [] } of event.record.runs)
        for (const { subset = '' } of reported) own.add([dataset, subset].join('\n'));
      parts.set(event.runKey!, { isSummary, startedAt: event.record.started_at ?? null, items: own });
    }
    return parts;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return growing ? new Map() : partsOf(read, true);
  }
}

function fitTogether(one: Part, other: Part): boolean {
  if (one.isSummary !== other.isSummary || Math.abs((one.startedAt ?? 0) - (other.startedAt ?? 0)) > SAME_RUN_MS)
    return false;
  for (const item of one.items) if (other.items.has(item)) return false;
  return true;
}

const mayMeet = (one: string[] | null, other: string[] | null) =>
  !one || !other || one.some((name) => other.includes(name));

/** Those that may share a run with another, as far as their first rows tell. */
function suspects<Table extends Joinable>(tables: Table[]): Table[] {
  const mentions = tables.flatMap((table) => (table.subjects.system ?? [null]).map((system) => ({ system, table })));
  const bySystem = groupBy(mentions, ({ system }) => system);
  return tables.filter((table) => {
    const { system, dataset } = table.subjects;
    const peers = system ? [...system, null].map((name) => bySystem.get(name) ?? []) : [mentions];
    return peers.some((some) =>
      some.some((peer) => peer.table !== table && mayMeet(dataset, peer.table.subjects.dataset)),
    );
  });
}

/**
 * Groups tables that share a run and no item. They are given, and returned, in the order in which they were saved. The
 * newest choose first, so that a shard's correction takes its place.
 */
export async function joinParts<Table extends Joinable>(tables: Table[]): Promise<Table[][]> {
  const groupOf = new Map(tables.map((table) => [table, [table]]));
  const partsBy = new Map<Table, Parts>();
  const byRun = new Map<string, Table[]>();
  const agree = (one: Table, other: Table) =>
    [...partsBy.get(one)!].every(([run, part]) => {
      const rival = partsBy.get(other)!.get(run);
      return !rival || fitTogether(part, rival);
    });
  for (const table of suspects(tables).reverse()) {
    partsBy.set(table, await table.parts());
    for (const run of partsBy.get(table)!.keys()) {
      const holders = entryOf(byRun, run, () => []);
      for (const holder of holders) {
        const [own, theirs] = [groupOf.get(table)!, groupOf.get(holder)!];
        if (own === theirs || !own.every((one) => theirs.every((other) => agree(one, other)))) continue;
        theirs.push(...own);
        for (const member of own) groupOf.set(member, theirs);
      }
      holders.push(table);
    }
  }
  const newestFirst = groupBy(tables.toReversed(), (table) => groupOf.get(table));
  return [...newestFirst.values()].map((group) => group.reverse()).reverse();
}
