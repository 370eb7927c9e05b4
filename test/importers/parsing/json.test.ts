import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '@/lib/domain/limits';
import { listFiles } from '@/lib/importers/finding/tree';
import { asNumber, asScore, parseJson, readJson, tryParseJson } from '@/lib/importers/parsing/json';
import { JsonScanner } from '@/lib/importers/parsing/json-scanner';
import { openJson } from '@/lib/importers/parsing/json-stream';
import { damagedBytes, FUZZ_TIMEOUT, fuzzing } from '../../support/fuzz';
import { collect, fileOf, writeTree } from '../../support/importing';

const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);

/** The whole document again, from its rest and its collections. */
async function streamed(file, paths) {
  const { rest, collections } = await openJson(file, paths);
  const root = { document: rest };
  for (const { path, isArray, entries } of collections) {
    const all = (await collect(entries())).flat();
    const steps = ['document', ...path];
    const parent = steps.slice(0, -1).reduce((inner, key) => inner[key], root);
    const value = isArray
      ? all.map((entry) => entry.value)
      : Object.fromEntries(all.map(({ key, value }) => [key, value]));
    Object.defineProperty(parent, steps.at(-1), { value, enumerable: true });
  }
  return root.document;
}

describe('parseJson', () => {
  test('takes bare NaN and Infinity as missing and leaves strings alone', () => {
    const text = String.raw`{"a": NaN, "b": [Infinity, -Infinity], "acc": 0.5, "s": "NaN \" NaN \\", "t": NaN}`;
    expect(parseJson(text, 'f')).toEqual({ a: null, b: [null, null], acc: 0.5, s: 'NaN " NaN \\', t: null });
  });

  test.each([
    ['{\n"a": 1,\n"b": oops-SECRET-marker\n}', 'f.json, line 3: not valid JSON (unexpected "o")'],
    ['{"a": 1 "b": 2}', 'f.json, character 9: not valid JSON'],
    ['{\n"a": [1,', 'line 2: not valid JSON (it ends too early'],
    ['{"a": "unfinished', 'it ends too early'],
    [' ', 'it is empty'],
  ])('names the place and cause of a fault in %j, without quoting the text', (text, message) => {
    expect(() => parseJson(text, 'f.json')).toThrow(message);
    expect(() => parseJson(text, 'f.json')).not.toThrow('SECRET');
  });

  test('refuses nesting past the limit, and no less', () => {
    expect(parseJson(nested(LIMITS.nesting), 'f')).toBeInstanceOf(Array);
    expect(() => parseJson(nested(LIMITS.nesting + 1), 'f')).toThrow('nested deeper');
    expect(() => parseJson(nested(500_000), 'f')).toThrow('nested deeper');
  });

  test('reads a file with a BOM and refuses UTF-16', async () => {
    expect(await readJson(await fileOf('a.json', '\uFEFF{"a": "答"}'))).toEqual({ a: '答' });
    await expect(readJson(await fileOf('a.json', Buffer.from('\uFEFF{}', 'utf16le')))).rejects.toThrow(
      'Save the file as UTF-8',
    );
  });

  test('takes numbers and verdicts that were written as text, and never makes 0 of a gap', () => {
    expect(['0.5', '-1e-3', 0, '', ' ', 'N/A', '0x10', '1e999', null, []].map(asNumber)).toEqual([
      0.5,
      -0.001,
      0,
      ...Array(7).fill(null),
    ]);
    expect([true, 'False', '1.0', 'maybe'].map(asScore)).toEqual([1, 0, 1, null]);
  });
});

describe('openJson', () => {
  test('gives the rest of the document before the entries, wherever it stands', async () => {
    const file = await fileOf(
      'a.json',
      '\uFEFF{"s\\u0061mples": {"a": [1, NaN], "b": []}, "note": "\\"samples\\": [", "last": 2}',
    );
    const { rest, collections } = await openJson(file, [['samples', '*']]);
    expect(rest).toEqual({ samples: { a: [], b: [] }, note: '"samples": [', last: 2 });
    expect(collections.map(({ path }) => path)).toEqual([
      ['samples', 'a'],
      ['samples', 'b'],
    ]);
    expect(await collect(collections[0].entries())).toEqual([
      [
        { key: '0', value: 1 },
        { key: '1', value: null },
      ],
    ]);
  });

  test('reads a large array in bounded batches', async () => {
    const rows = Array.from({ length: 4000 }, (_, index) => ({ index, text: '答\\"]'.repeat(index % 300) }));
    const { collections } = await openJson(await fileOf('a.json', rows), [[]]);
    const batches = await collect(collections[0].entries());
    expect(Math.max(...batches.map((batch) => batch.length))).toBeLessThanOrEqual(1000);
    expect(batches.flat()).toEqual(rows.map((value, index) => ({ key: String(index), value })));
  });

  test.each([
    ['{\n"rows": [\n1,\n2,\noops\n]\n}', 'a.json, line 5'],
    ['{\n"rows": [\n1,\n2\n],\n"after": oops\n}', 'a.json, line 6'],
    ['{"rows": [1, 2', 'it ends too early'],
    [`{"rows": [${'1,'.repeat(1000)}]}`, 'a comma has no value'],
    [`{"rows": [${nested(200)}]}`, 'nested deeper'],
  ])('names the place of fault %#', async (text, message) => {
    await expect(streamed(await fileOf('a.json', text), [['rows']])).rejects.toThrow(message);
  });

  test('refuses a record past the limit', () => {
    const scanner = new JsonScanner([[]], 'a.json');
    const chunk = Buffer.alloc(LIMITS.lineBytes / 8, 'x');
    scanner.push(Buffer.from('["'));
    expect(() => {
      for (let count = 0; count < 9; count++) scanner.push(chunk);
    }).toThrow('larger than the limit of 64 MiB');
  });

  const PATHS = fc.constantFrom([[]], [['*']], [['*', '*']], [['a'], ['*', 'a']]);
  const TEXT = fc.string({ unit: fc.constantFrom(...'a"\\[]{},: \n答🙂') });
  const { value: DOCUMENT } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      TEXT,
      fc.integer(),
      fc.constant(null),
      fc.array(tie('value')),
      fc.dictionary(fc.oneof(fc.constant('a'), TEXT), tie('value')),
    ),
  }));

  test('finds the same containers however the bytes are split', { timeout: FUZZ_TIMEOUT }, () => {
    const property = fc.property(DOCUMENT, PATHS, fc.integer({ min: 1, max: 7 }), (document, paths, size) => {
      const bytes = Buffer.from(JSON.stringify(document));
      const [whole, split] = [new JsonScanner(paths, 'f'), new JsonScanner(paths, 'f')];
      whole.push(bytes);
      for (let at = 0; at < bytes.length; at += size) split.push(bytes.subarray(at, at + size));
      expect(split.spans).toEqual(whole.spans);
      expect(Buffer.concat(split.kept).toString()).toBe(Buffer.concat(whole.kept).toString());
    });
    fc.assert(property, fuzzing(300));
  });

  test('accepts what JSON.parse accepts, with the same value, and refuses the rest', {
    timeout: FUZZ_TIMEOUT,
  }, async () => {
    const folder = writeTree({});
    const files = fc.tuple(DOCUMENT, fc.nat(2)).chain(([document, indent]) => {
      const bytes = Buffer.from(JSON.stringify(document, null, indent));
      return fc.oneof(fc.constant(bytes), damagedBytes(bytes));
    });
    const property = fc.asyncProperty(files, PATHS, async (bytes, paths) => {
      const [file] = await listFiles([writeTree({ 'a.json': bytes }, folder)]);
      const text = bytes.toString();
      const parsed = tryParseJson(text);
      if ('cause' in parsed || !Buffer.from(text).equals(bytes)) {
        await expect(streamed(file, paths)).rejects.toMatchObject({ name: 'Problem' });
      } else if (JSON.stringify(parsed.value).length === text.replace(/("(?:[^"\\]|\\.)*")|\s/g, '$1').length) {
        // Otherwise the damage repeated a key, and only the last of the two counts.
        expect(await streamed(file, paths)).toEqual(parsed.value);
      }
    });
    await fc.assert(property, fuzzing(300));
  });
});
