import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/domain/limits';
import { listFiles } from '@/lib/importers/finding/tree';
import { readJsonLines, readText } from '@/lib/importers/parsing/lines';
import { FUZZ_TIMEOUT, fuzzing } from '../../support/fuzz';
import { collect, fileOf, jsonLines, writeTree } from '../../support/importing';

const read = async (content, options?) =>
  (await collect(readJsonLines(await fileOf('a.jsonl', content), options))).flat();

test('numbers lines through a BOM, CRLF and blank lines, and splits on nothing but \\n', async () => {
  expect(await read('\uFEFF"a"\r\n\r\n  \n"b\u2028c"\nNaN')).toEqual([
    { value: 'a', line: 1 },
    { value: 'b\u2028c', line: 4 },
    { value: null, line: 5 },
  ]);
});

test('reads a line that spans several chunks, with a character across each seam', async () => {
  const text = '答'.repeat(1_500_000);
  const content = jsonLines([1, text, 2]);
  expect((await read(content)).map(({ value }) => value === text || value)).toEqual([1, true, 2]);
  expect((await collect(readText(await fileOf('a.txt', `\uFEFF${content}`)))).join('') === content).toBe(true);
});

test.each([0, 1, 2, 3])('reads characters of four bytes that start %i bytes into the file', async (offset) => {
  const bytes = Buffer.from('a'.repeat(offset) + '😀'.repeat(40_000));
  expect((await collect(readText(await fileOf('a.csv', bytes)))).join('') === String(bytes)).toBe(true);
  await expect(collect(readText(await fileOf('a.csv', bytes.subarray(0, -1))))).rejects.toThrow('not UTF-8');
});

test.each([
  ['inside a value', Buffer.from('1\n{"a": "b')],
  ['inside a character', Buffer.from('1\n"答').subarray(0, -1)],
])('passes over a last line torn %s only when asked to', async (_, content) => {
  const torn = [];
  expect(await read(content, { onTornLine: (line) => torn.push(line) })).toEqual([{ value: 1, line: 1 }]);
  expect(torn).toEqual([2]);
  await expect(read(content)).rejects.toThrow('a.jsonl, line 2');
});

test('a bad line that has its line break is an error even then', async () => {
  await expect(read('1\n{"a"\n', { onTornLine() {} })).rejects.toThrow('a.jsonl, line 2');
});

test('text that is not UTF-8 gets a message with the mend', async () => {
  const latin = Buffer.from('1\n"café"\n', 'latin1');
  await expect(read(latin)).rejects.toThrow('a.jsonl, line 2: the text is not UTF-8. Save the file as UTF-8');
  await expect(collect(readText(await fileOf('a.csv', latin)))).rejects.toThrow('a.csv: the text is not UTF-8');
});

test('refuses a line or a file past its limit', async () => {
  await expect(read(Buffer.alloc(LIMITS.lineBytes + 1, 'x'))).rejects.toThrow(
    'line 1 is larger than the limit of 64 MiB',
  );
  const huge = { ...(await fileOf('a.jsonl', '1')), size: LIMITS.fileBytes + 1 };
  await expect(collect(readJsonLines(huge))).rejects.toThrow('larger than the limit of 16 GiB');
});

test('gives back any values that were written, as far as the file goes', { timeout: FUZZ_TIMEOUT }, async () => {
  const folder = writeTree({});
  const rows = fc.array(fc.record({ value: fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }) }));
  const property = fc.asyncProperty(rows, fc.nat(30), async (written, cut) => {
    const whole = Buffer.from(jsonLines(written));
    const bytes = whole.subarray(0, Math.max(0, whole.length - cut));
    const [file] = await listFiles([writeTree({ 'a.jsonl': bytes }, folder)]);
    const values = (await collect(readJsonLines(file, { onTornLine() {} }))).flat().map(({ value }) => value);
    const complete = whole.subarray(0, bytes.length + 1).filter((byte) => byte === 0x0a).length;
    expect(jsonLines(values)).toBe(jsonLines(written.slice(0, complete)));
  });
  await fc.assert(property, fuzzing(150));
});
