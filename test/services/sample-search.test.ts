import { hash } from 'node:crypto';
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineOf } from '@/lib/packing/chunk';
import { gramsOf, mayHold } from '@/lib/packing/grams';
import { rebuildStore } from '@/lib/services/figures/rebuild';
import { samplePage } from '@/lib/services/reading/samples/page';
import { samplePageQuery } from '@/lib/services/reading/samples/query';
import { openTask } from '@/lib/services/reading/task/open-task';
import { copyStore } from '@/lib/services/upkeep/store/copy';
import { verify } from '@/lib/services/upkeep/store/verify';
import { deleteTask } from '@/lib/services/writing/standing/standing';
import { addTask, failuresOf, pushedTask, testStore } from '../support/store';

const pageOf = async (db, id, query) => samplePage(db, await openTask(db, id), samplePageQuery.parse(query));
const items = (samples) => samples.map((sample) => sample.item);
const literally = (text, flags = 'i') => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), flags);

/** Enough hardly compressible text for a chunk to get a filter, with so few grams that the filter stays sparse. */
function filler(seed, length = 20_000) {
  let state = seed + 1;
  return Array.from({ length }, () => {
    state = (state * 48_271) % 2_147_483_647;
    return '%~'[(state >> 8) & 1];
  }).join('');
}

/** What a search means, with no index: the text is in the sample's line, and in one of its values. */
function plainScan(samples, q) {
  const valuesOf = (value) =>
    value === null || value === undefined
      ? []
      : typeof value === 'object'
        ? Object.values(value).flatMap(valuesOf)
        : [String(value)];
  const said = ({ content }) =>
    typeof content === 'string' ? content : content.map((part) => part.text ?? [part.name, part.arguments]);
  const [inLine, inValue] = [literally(JSON.stringify(q).slice(1, -1)), literally(q)];
  return samples.filter((sample) => {
    const { item, subset, input, expected, output, error, tags, explanations, turns = [] } = sample;
    const values = valuesOf([item, subset, input, expected, output, error, tags, explanations, turns.map(said)]);
    return inLine.test(lineOf(sample)) && values.some((value) => inValue.test(value));
  });
}

const PIECES = [
  ...['the', 'The cat', 'null', 'true', '0', '12', ' ', 'n', 'name', 'u0001', 'role', 'content', 'topic', 'text'],
  ...[
    '"',
    '\\',
    '\n',
    '\t',
    '\u0001',
    '\u2028',
    '","',
    '[',
    ']',
    '{',
    '}',
    ',',
    ':',
    '.*',
    '@',
    '`',
    '\ud83d',
    '\ude00',
  ],
  ...['Straße', 'STRASSE', 'ẞ', 'İstanbul', 'ıI', 'ſ', '\u212a', 'kK', 'µ', 'Μ', 'ÿŸ', 'ǅ', 'ǆ', 'ɐ', 'Ɐ', 'ﬁ', 'ŉ'],
  ...[
    'é',
    'É',
    'e\u0301',
    'Việt',
    'ơƠ',
    'ΟΔΟΣ',
    'οδός',
    'ςσ',
    '\u0345',
    'ᾳᾼ',
    'Привет',
    'пРИВЕТ',
    'ᲀ',
    'Ⴀⴀ',
    'აᲐ',
    'Ꭰꭰ',
  ],
  ...['答案', '是', '日本語', '한국어', 'ＡＢａｂ', 'مرحبا', 'हिन्दी', '😀', '👩‍👩‍👧', '🇩🇪', '𐐀𐐨', '𠮷'],
];
const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(''));
const value = fc.oneof(
  text,
  text,
  fc.constantFrom(12, true, 0.5),
  fc.array(fc.record({ role: text, content: text }), { maxLength: 2 }),
);
const part = fc.oneof(
  fc.record({ type: fc.constant('text'), text }),
  fc.record({ type: fc.constant('tool_call'), id: text, name: text, arguments: fc.record({ name: text }) }),
);
const content = fc.record(
  {
    ...{
      input: value,
      expected: value,
      output: value,
      error: text,
      subset: fc.constantFrom('Straße', '答案'),
      question: text,
    },
    tags: fc.record({ topic: text }),
    explanations: fc.record({ correct: text }),
    turns: fc.array(fc.record({ role: text, content: fc.oneof(text, fc.array(part, { maxLength: 2 })) }), {
      maxLength: 2,
    }),
  },
  { requiredKeys: [] },
);

test('a search finds what a plain scan finds, in any script', async () => {
  const db = await testStore();
  const id = 'scripts';
  const task = await pushedTask(db, id);
  const samples = fc.sample(content, { seed: 21, numRuns: 90 }).map((own, at) => ({ ...own, item: `i${at}` }));
  // Each batch is a chunk with a filter of its own.
  for (let at = 0; at < samples.length; at += 5) {
    const batch = samples.slice(at, at + 5).toSpliced(at % 6, 0, { item: `f${at}`, output: filler(at) });
    await task.push(batch.map((own) => ({ ...own, scores: { correct: 1 } })));
  }
  const opened = await openTask(db, id);
  const stored = await failuresOf(db, id, { show: 'all' });
  const texts = stored.flatMap((own) => [own.input, own.output, own.error, own.tags.topic, lineOf(own)]);
  const cased = fc.constantFrom(
    (own) => own,
    (own) => own.toUpperCase(),
    (own) => own.toLowerCase(),
  );
  const excerpt = fc
    .tuple(fc.constantFrom(...texts.filter((own) => own?.length < 1000 && own.trim)), fc.nat(), fc.nat(12), cased)
    .map(([whole, from, length, recase]) => recase(whole.slice(from % whole.length).slice(0, length + 1)));
  await fc.assert(
    fc.asyncProperty(fc.oneof(excerpt, excerpt, text, fc.constantFrom(...PIECES)), async (q) => {
      const found = await samplePage(db, opened, { q, page: 1, per_page: 500 });
      expect(items(found.samples)).toEqual(items(plainScan(stored, q)));
    }),
    { seed: 21, numRuns: 250 },
  );
});

test('a filter lets through every part of its text, in either case', () => {
  const anyText = fc.array(fc.oneof(text, fc.string({ unit: 'binary' }))).map((parts) => parts.join('').toWellFormed());
  fc.assert(
    fc.property(anyText, fc.nat(), fc.nat(20), fc.integer({ min: 2000, max: 400_000 }), (whole, from, length, size) => {
      const filter = gramsOf(Buffer.from(whole), size);
      const excerpt = [...whole].slice(from % (whole.length + 1)).slice(0, length);
      for (const q of [excerpt.join(''), excerpt.join('').toUpperCase(), excerpt.join('').toLowerCase()])
        if (literally(q).test(whole)) expect(mayHold(q)?.(filter)).not.toBe(false);
    }),
    { seed: 21, numRuns: 1000 },
  );
});

const everyUnit = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter((own) =>
  own.isWellFormed(),
);

test('a filter takes for the same all letters that a search does', () => {
  const cased = everyUnit.filter((own) => own.toUpperCase() !== own || own.toLowerCase() !== own);
  const all = cased.join('');
  const missed = cased.flatMap((letter) => {
    const filter = gramsOf(Buffer.from(`ab${letter}cd`), 4000);
    return all.match(literally(letter, 'gi')).filter((other) => !mayHold(`ab${other}cd`)(filter));
  });
  expect(missed).toEqual([]);
});

test('filters are the same under every version of Node.js, as stores keep them', () => {
  const filters = [];
  for (let at = 0; at < everyUnit.length; at += 256)
    filters.push(gramsOf(Buffer.from(everyUnit.slice(at, at + 256).join('')), 14_000));
  expect(hash('sha256', Buffer.concat(filters))).toBe(
    '419a348d6820a675cecf6fb5fc322887bd055a8f89b8acb0ba1ed735fda0d1cb',
  );
});

/** Two chunks. Only the second holds "Zeppelin". */
const twoChunks = [{ output: filler(1).repeat(14) }, { input: filler(2), output: 'A Zeppelin' }];

async function imported(db) {
  await addTask(db, { id: 'big', samples: twoChunks });
  return db;
}

const INDEXED = {
  imported,
  async pushed(db) {
    const task = await pushedTask(db, 'big');
    for (const [item, sample] of twoChunks.entries()) await task.push([{ ...sample, item, scores: {} }]);
    return db;
  },
  async rebuilt(db) {
    await (await imported(db)).write(async (tx) => {
      await tx.run(sql`delete from chunk_grams`);
      await rebuildStore(tx);
    });
    return db;
  },
  async copied(db) {
    await copyStore(await imported(await testStore()), db);
    return db;
  },
};

test.each(Object.keys(INDEXED))('a search does not read a chunk that cannot match: %s', async (how) => {
  const db = await INDEXED[how](await testStore());
  await db.write((tx) => tx.run(sql`update chunks set texts = ${Buffer.from('damaged')} where position = 0`));
  expect(items((await pageOf(db, 'big', { q: 'zeppelin' })).samples)).toEqual(['1']);
  await expect(pageOf(db, 'big', { q: '%~%~' })).rejects.toThrow();
});

test.each([
  ['missing', () => null],
  ['changed', (filters) => filters.fill(0, 20, 120)],
  ['cut short', (filters) => filters.subarray(0, -1)],
  ['doubled', (filters) => Buffer.concat([filters, filters])],
])('verify notices a search index that is %s', async (_, damage) => {
  const db = await imported(await testStore());
  expect((await verify(db)).faults).toEqual([]);
  const filters = damage((await db.get(sql`select filters from chunk_grams`)).filters);
  await db.write((tx) =>
    tx.run(filters ? sql`update chunk_grams set filters = ${filters}` : sql`delete from chunk_grams`),
  );
  expect((await verify(db)).faults).toEqual([{ id: 'big', reason: expect.stringContaining('search filters of news') }]);
});

test('the search index goes with its task', async () => {
  const db = await imported(await testStore());
  await deleteTask(db, 'big');
  expect(await db.all(sql`select * from chunk_grams`)).toEqual([]);
});

test('without its count a search gives the same page, and says whether it stopped', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'long', { datasets: [{ name: 'news' }, { name: 'maths' }] });
  for (let batch = 0; batch < 60; batch++) {
    const dataset = batch < 30 ? 'news' : 'maths';
    const outputs = ['needle', 'hay', 'needle', batch % 20 ? 'hay' : 'pin'];
    await task.push(
      outputs.map((output, at) => ({ dataset, item: batch * 4 + at, output, scores: { correct: at ? 1 : 0 } })),
    );
  }
  await task.finish();
  for (const [query, counted] of [
    [{}, false],
    [{ page: 7 }, false],
    [{ show: 'failed', page: 4 }, false],
    [{ page: 12 }, true],
    [{ q: 'pin' }, true],
    [{ review: 'reviewed' }, true],
    [{ sort: 'correct' }, true],
  ]) {
    const asked = { q: 'needle', per_page: 10, ...query };
    const [whole, first] = [await pageOf(db, 'long', asked), await pageOf(db, 'long', { ...asked, count: 'false' })];
    expect([whole.counted, first.counted, first.samples]).toEqual([true, counted, whole.samples]);
    if (counted) expect(first).toEqual(whole);
    else expect([first.total > first.page * 10, first.total < whole.total]).toEqual([true, true]);
  }
});
