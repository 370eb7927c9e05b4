import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/domain/limits';
import { listFiles } from '@/lib/importers/finding/tree';
import { openZip } from '@/lib/importers/parsing/zip';
import { damagedBytes, FUZZ_TIMEOUT, fuzzing } from '../../support/fuzz';
import { collect, fileOf, writeTree } from '../../support/importing';
import { zipOf } from '../../support/zip';

const WAYS = {
  whole: (entry) => entry.text(),
  streamed: async (entry) => Buffer.concat(await collect(entry.chunks())).toString(),
};

async function unpack(file, read) {
  const zip = await openZip(file);
  try {
    const texts = {};
    for (const [name, entry] of zip.entries) texts[name] = await read(entry);
    return texts;
  } finally {
    zip.close();
  }
}

const ITEMS = [
  { name: 'a.json', content: 'the first' },
  { name: 'folder/', content: '' },
  { name: 'folder/答.txt', content: '答案'.repeat(50) },
  { name: 'a.json', content: 'the last' },
];
const TEXTS = { 'a.json': 'the last', 'folder/答.txt': '答案'.repeat(50) };

for (const [way, read] of Object.entries(WAYS)) {
  const unzip = async (bytes) => unpack(await fileOf('a.zip', bytes), read);

  test.each([
    ['stored', false],
    ['deflate', false],
    ['deflate', true],
    ['zstd', false],
  ] as const)(`reads %s entries ${way} (zip64: %s), and the last of a name counts`, async (method, zip64) =>
    expect(await unzip(zipOf(ITEMS, method, zip64))).toEqual(TEXTS),
  );

  test(`reads a compressed Zstandard frame with a large window ${way}`, async () => {
    const packed = Buffer.from(
      'KLUv/QRoLAEAmGxpbmUgMApsaW5lIDEyMzQ1NgoGAMz/VGUEmIEhYBwYrIbyBUQAAAABAP3/NFdAPQAAAAEAvcUOgHHj9y4=',
      'base64',
    );
    const content = Array.from({ length: 40_000 }, (_, index) => `line ${index % 7}\n`).join('');
    expect((await unzip(zipOf([{ name: 'a', content, packed }], 'zstd'))).a === content).toBe(true);
  });

  test.each(['deflate', 'zstd'] as const)(
    `stops at a %s entry that unpacks to more than it states, ${way}`,
    async (method) => {
      const bomb = zipOf([{ name: 'a', content: 'x'.repeat(100_000), statedSize: 10 }], method);
      await expect(unzip(bomb)).rejects.toThrow('a.zip, a: not a readable zip archive');
    },
  );

  test(`damage gives a problem and never other content, ${way}`, { timeout: FUZZ_TIMEOUT }, async () => {
    const folder = writeTree({});
    const archives = fc.constantFrom('stored', 'deflate', 'zstd').chain((method) => damagedBytes(zipOf(ITEMS, method)));
    const property = fc.asyncProperty(archives, async (bytes) => {
      const [file] = await listFiles([writeTree({ 'a.zip': bytes }, folder)]);
      const result = await unpack(file, read).catch((error) => expect(error).toMatchObject({ name: 'Problem' }) && {});
      for (const text of Object.values(result ?? {})) expect(ITEMS.map((item) => item.content)).toContain(text);
    });
    await fc.assert(property, fuzzing(150));
  });
}

test.each([
  ['is cut short', zipOf(ITEMS).subarray(0, 80), 'cut short or still being written'],
  ['leads out of its folder', zipOf([{ name: '../a', content: '' }]), 'invalid relative path'],
  [
    'is too large once unpacked',
    zipOf([{ name: 'a', content: '', statedSize: LIMITS.unpackedBytes + 1 }], 'deflate', true),
    'limit of 16 GiB',
  ],
])('refuses an archive that %s', async (_, bytes, message) => {
  await expect(openZip(await fileOf('a.zip', bytes))).rejects.toThrow(message);
});

test('refuses an archive with too many entries before it lists them', async () => {
  const bytes = zipOf(ITEMS, 'deflate', true);
  bytes.writeBigUInt64LE(BigInt(LIMITS.archiveEntries + 1), bytes.lastIndexOf('PK\x06\x06') + 32);
  await expect(openZip(await fileOf('a.zip', bytes))).rejects.toThrow('more than the limit of 1000000 entries');
});
