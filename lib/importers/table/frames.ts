/** The tables that pandas writes as Parquet, or as one JSON object. */
import { Problem } from '@/lib/domain/errors';
import type { Json, JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asObject, isObject, readJson } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { looksLikeModel, namesQuality } from './guess/vocabulary';
import { columnName, roleOf } from './names';
import type { RowBatch, Table } from './table';

const BATCH_ROWS = 1000;
/** As pandas names an index that has no name, when it reads one back. */
const INDEX = 'Unnamed: 0';
const KEY = String.raw`"(?:[^"\\]|\\.)*"\s*:\s*`;
const WITH_DATA = /^\{\s*(?:"columns"\s*:\s*\[[^{]*"(?:index|data)"\s*:|"schema"\s*:\s*\{\s*"fields")/;
const NUMBERED = new RegExp(String.raw`^\{\s*(?:${KEY}\{\s*"\d+"\s*:|"\d+"\s*:\s*\{)`);
const FIRST_KEYS = /^\{\s*"([^"\\]*)"\s*:\s*(?:\{\s*"([^"\\]*)"\s*:\s*[-\d"]|\[\s*[-\d"tf])/;

const isKnown = (key: string) => Boolean(roleOf(columnName(key))) || namesQuality(columnName(key));

export function isFrame(head: string): boolean {
  if (WITH_DATA.test(head) || NUMBERED.test(head)) return true;
  const [, outer, inner] = FIRST_KEYS.exec(head) ?? [];
  if (outer === undefined) return false;
  return inner === undefined
    ? isKnown(outer) || outer === 'user_input'
    : looksLikeModel(outer) || looksLikeModel(inner);
}

function numbered(name: string, read: () => AsyncIterable<JsonObject[]> | Iterable<JsonObject[]>): Table {
  async function* batches(): AsyncGenerator<RowBatch> {
    let count = 0;
    for await (const rows of read()) yield { rows, numbers: rows.map(() => ++count) };
  }
  return { name, header: null, notes: [], batches };
}

export async function parquetTable(file: InputFile): Promise<Table> {
  const { openParquet } = await import('../parsing/parquet');
  const parquet = await openParquet(file);
  return { ...numbered(file.name, () => parquet.batches()), column: (key) => parquet.batches([key]) };
}

/** The layouts `split` and `table`, whose rows are read as they come. */
async function framedRows(file: InputFile): Promise<Table> {
  const { rest, collections } = await openJson(file, [['data']]);
  const labels = asArray(asObject(rest).columns).map(String);
  const index = asArray(asObject(rest).index);
  const recordOf = (value: Json, at: number): JsonObject => {
    if (isObject(value)) return value;
    if (asArray(value).length !== labels.length)
      throw new Problem('invalid', `${file.name}, row ${at + 1}: it does not have a value for each of the columns.`);
    return Object.fromEntries([
      [INDEX, index[at] ?? null],
      ...labels.map((label, place) => [label, asArray(value)[place]]),
    ]);
  };
  return numbered(file.name, async function* () {
    for await (const entries of collections[0]?.entries() ?? [])
      yield entries.map(({ key, value }) => recordOf(value, Number(key)));
  });
}

/** The layouts `columns` and `index`, and an object of lists. No row is complete before the whole file is read. */
async function keyedRows(file: InputFile): Promise<Table> {
  const outer = Object.entries(asObject(await readJson(file)));
  const lengths = new Set(outer.map(([, cells]) => (Array.isArray(cells) ? cells.length : null)));
  if (lengths.size > 1 || outer.some(([, cells]) => typeof cells !== 'object' || cells === null))
    throw new Problem('invalid', `${file.name}: it is no table, as its members are not all rows or all columns.`);
  const inner = Object.keys(outer[0]?.[1] ?? {});
  const areRowKeys = (keys: string[]) => keys.every((key) => /^\d+$/.test(key));
  const keys = outer.map(([key]) => key);
  const isByRow = !areRowKeys(inner) && (areRowKeys(keys) || keys.some(looksLikeModel));
  const rows = new Map<string, [string, Json][]>();
  for (const [key, cells] of outer) {
    for (const [other, cell] of Object.entries(cells!)) {
      const [row, column] = isByRow ? [key, other] : [other, key];
      if (!rows.has(row)) rows.set(row, [[INDEX, row]]);
      rows.get(row)!.push([column, cell]);
    }
  }
  const all = [...rows.values()];
  return numbered(file.name, function* () {
    for (let at = 0; at < all.length; at += BATCH_ROWS)
      yield all.slice(at, at + BATCH_ROWS).map((cells) => Object.fromEntries(cells));
  });
}

export const frameTable = (file: InputFile, head: string) =>
  WITH_DATA.test(head) ? framedRows(file) : keyedRows(file);
