import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { isProblem } from '@/lib/domain/errors';
import { gunzipChunks } from '@/lib/importers/parsing/gzip';
import { openParquet } from '@/lib/importers/parsing/parquet';
import { damagedBytes, fuzzing } from '../../support/fuzz';
import { collect, fileOf } from '../../support/importing';
import { parquetOf } from '../../support/parquet';
import { importTree, reportsOf, testStore } from '../../support/store';

const rowsIn = async (bytes, wanted?) =>
  (await collect((await openParquet(await fileOf('a.parquet', bytes))).batches(wanted))).flat();
const rows = Array.from({ length: 30 }, (_, at) => ({ id: `q${at}`, score: at / 2, meta: { tags: ['a', at] } }));
const TABLE = 'system,dataset,item,correct\na,d,1,1\na,d,2,0\n';

test('Parquet gives its rows as JSON, across row groups', async () => {
  expect(await rowsIn(parquetOf(rows, 7))).toEqual(rows);
  expect(await rowsIn(parquetOf(rows, 7), ['id'])).toEqual(rows.map(({ id }) => ({ id })));
  const odd = parquetOf([{ small: 3n, long: 9007199254740993n, nan: Number.NaN, at: new Date(0) }]);
  expect(await rowsIn(odd)).toEqual([{ small: 3, long: '9007199254740993', nan: null, at: new Date(0).toJSON() }]);
});

test('a row group of many pages, which is decoded in slices, gives each row once and in order', async () => {
  const many = Array.from({ length: 2001 }, (_, at) => ({ at, text: at % 9 ? `${at}`.padEnd(10_000, 'x') : null }));
  expect(await rowsIn(parquetOf(many, 2000))).toEqual(many);
});

test('damaged Parquet is read or refused by name, and never crashes', async () => {
  await expect(rowsIn(parquetOf(rows).subarray(0, 200))).rejects.toThrow(/a\.parquet: .*cut short/);
  const readsOrRefuses = (bytes) =>
    rowsIn(bytes).then(Array.isArray, (error) => isProblem(error) && error.message.includes('a.parquet'));
  await fc.assert(fc.asyncProperty(damagedBytes(parquetOf(rows, 7)), readsOrRefuses), fuzzing(100));
});

test('a Parquet row group past the limit is refused from the footer alone', async () => {
  const small = Buffer.from(parquetWriteBuffer({ columnData: [{ name: 'x', data: Array(77).fill(1) }] }));
  // The footer's counts of 77, as Thrift writes them, become 2^31.
  const footer = small.subarray(-8 - small.readUInt32LE(small.length - 8), -8).toString('hex');
  const huge = Buffer.from(footer.replaceAll('169a01', '168080808010'), 'hex');
  const length = Buffer.from(new Uint32Array([huge.length]).buffer);
  const bytes = Buffer.concat([small.subarray(0, -8), huge, length, Buffer.from('PAR1')]);
  await expect(rowsIn(bytes)).rejects.toThrow('row group 1, once unpacked, would take more memory than the limit of');
});

test('a gzipped file is the file that it holds', async () => {
  const db = await testStore();
  expect(await reportsOf(db, { 'a.csv.gz': gzipSync(TABLE) })).toMatchObject([{ metrics: [{ value: 0.5, n: 2 }] }]);
  expect(await importTree(db, { 'a.csv': TABLE })).toMatchObject({ added: [], unchanged: [{ system: 'a' }] });
});

test.each([
  [gzipSync(TABLE).subarray(0, -10), 'cut short'],
  [Buffer.concat([gzipSync(TABLE).subarray(0, -8), Buffer.alloc(8)]), 'incorrect data check'],
  [TABLE, 'incorrect header check'],
])('damaged gzip is refused, and stores nothing', async (bytes, cause) => {
  const { added, skipped } = await importTree(await testStore(), { 'a.csv.gz': bytes });
  expect(added).toEqual([]);
  expect(skipped).toMatchObject([{ failed: true, reason: expect.stringMatching(`a.csv.gz: .*${cause}`) }]);
});

test('gzip stops unpacking at its allowance', async () => {
  const file = await fileOf('a.csv.gz', gzipSync(Buffer.alloc(2 ** 21)));
  await expect(collect(gunzipChunks(file, 2 ** 20))).rejects.toThrow('larger than the limit');
});
