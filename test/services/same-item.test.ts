import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '@/lib/services/views/compare/compare';
import { changedItems } from '@/lib/services/views/compare/items';
import { checkGate } from '@/lib/services/views/gates/check';
import { byLabel, define, groupsOf } from '../support/arms';
import { addTask, testStore } from '../support/store';

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
const FORTY = range(0, 40);
const turned = (by) => FORTY.map((at) => (at + by) % 40);
const UNSTABLE = { run: { unstable_ids: true } };
const CONTENTS = {
  question: (n) => ({ question: `q${n}`, input: `What lies in room${n}?` }),
  input: (n) => ({ input: `What lies in room${n}?` }),
};
const none = () => ({});

/** Asks these questions under ids that are their places. The answer is right on those under `rightBelow`. */
const asked = (questions, rightBelow, content = CONTENTS.question, more = {}) =>
  questions.map((n, at) => ({
    ...{ item: String(at), output: `answer ${n}`, scores: { correct: Number(n < rightBelow) } },
    ...{ tags: { parity: n % 2 ? 'odd' : 'even' }, ...content(n), ...more },
  }));

async function storeOf(a, b, moreOfA = {}, moreOfB = moreOfA) {
  const db = await testStore();
  await addTask(db, { id: 'a', system: 'a', samples: a, ...moreOfA });
  await addTask(db, { id: 'b', system: 'b', samples: b, ...moreOfB });
  return db;
}
const AB = { a: 'a', b: 'b' };
const compared = async (...sides: Parameters<typeof storeOf>) => compare(await storeOf(...sides), AB);
const EIGHT_BETTER = { shared: 40, p: 2 ** -7, metrics: [{ items_better: 8, items_worse: 0 }] };

test.each(Object.entries(CONTENTS))('a shuffled run pairs by its %s', async (_, content) => {
  const db = await storeOf(asked(FORTY, 20, content), asked(turned(7), 28, content));
  const comparison = await compare(db, AB);
  expect(comparison).toMatchObject(EIGHT_BETTER);
  expect(comparison.reasons.join(' ')).toContain('paired by their content');
  const { items } = await changedItems(db, AB);
  expect(items.map(({ a, b }) => [a.item, a.output, b.item, b.output]).sort()).toEqual(
    range(20, 28).map((n) => [`${n}`, `answer ${n}`, `${n - 7}`, `answer ${n}`]),
  );
  expect((await groupsOf(db))[0].arms[1]).toMatchObject({ label: 'a', shared: 40, p: 2 ** -7 });
  const require = [{ dataset: 'news', metric: 'correct', no_worse_than: 'a', margin: 0.01 }];
  await define(db, { gates: { release: { require } } });
  expect((await checkGate(db, 'release', 'b')).passed).toBe(true);
});

test('no order of the questions changes a comparison, even where some are asked twice', async () => {
  const questions = [...range(0, 30), ...range(0, 10)];
  for (const order of fc.sample(fc.shuffledSubarray(questions, { minLength: 40 }), { numRuns: 4, seed: 1 }))
    expect(await compared(asked(questions, 20), asked(order, 28), UNSTABLE)).toMatchObject(EIGHT_BETTER);
});

test.each(Object.entries(CONTENTS))('other questions under the same ids do not pair, by %s', async (_, content) => {
  const comparison = await compared(asked(FORTY, 20, content), asked(range(40, 80), 70, content));
  expect(comparison).toMatchObject({ shared: 0, evidence: 'unpaired' });
  expect(comparison.reasons.join(' ')).toContain('not shown to stand for the same question');
  expect(await compared(asked(FORTY, 20, content), asked(range(30, 70), 70, content))).toMatchObject({ shared: 10 });
});

test.each([
  ['another prompt', CONTENTS.input, (n) => ({ input: [{ role: 'user', content: `Think. what lies in ROOM${n}` }] })],
  ['another formatting', CONTENTS.question, (n) => ({ question: `Q${n}`, input: `Q: What lies in room${n}? A:` })],
  ['a side without questions', CONTENTS.question, CONTENTS.input],
  ['a side without text', CONTENTS.question, none],
  ['a translation', (n) => ({ input: `one${n}`, expected: n % 4 }), (n) => ({ input: `eins${n}`, expected: n % 4 })],
])('%s pairs by id', async (_, ofA, ofB) => {
  expect(await compared(asked(FORTY, 20, ofA), asked(FORTY, 28, ofB))).toMatchObject(EIGHT_BETTER);
});

test('ids that the text belies, or that their source disowns, pair with nothing', async () => {
  expect((await compared(asked(FORTY, 20), asked(turned(7), 28, CONTENTS.input))).shared).toBe(0);
  expect((await compared(asked(FORTY, 20, none), asked(FORTY, 28, none), UNSTABLE)).shared).toBe(0);
  expect((await compared(asked(FORTY, 20), asked(FORTY, 28, none), UNSTABLE, {})).shared).toBe(0);
});

test('reworded questions whose ids slip part-way do not pair', async () => {
  const reworded = (n) => ({ input: `Say what lies in room${n}.` });
  const slipped = [...range(0, 30), 99, ...range(30, 39)];
  expect((await compared(asked(FORTY, 20, CONTENTS.input), asked(slipped, 28, reworded))).shared).toBe(0);
});

test('an input that every item shares pairs none of them across ids', async () => {
  const samples = asked(FORTY, 20, () => ({ input: 'Describe the picture.' }));
  const renamed = (from) => samples.map((sample, at) => ({ ...sample, item: `picture-${from + at}` }));
  expect((await compared(renamed(0), renamed(30))).shared).toBe(10);
});

test('12 and 12.0 are one id, and one id in two subsets is two items', async () => {
  const decimal = asked(FORTY, 28, none).map((sample) => ({ ...sample, item: `${sample.item}.0` }));
  expect(await compared(asked(FORTY, 20, none), decimal)).toMatchObject(EIGHT_BETTER);
  const within = (subset) => asked(FORTY, 20, CONTENTS.question, { subset });
  expect(await compared([...within('x'), ...within('y')], [...within('y'), ...within('z')])).toMatchObject({
    ...{ shared: 40, only_a: 40, only_b: 40 },
  });
});

async function figuresOfRepeats(repeats, more = {}) {
  const db = await testStore();
  for (const [at, samples] of repeats.entries()) await addTask(db, { id: `r${at}`, system: 'a', samples, ...more });
  const [[bySubset], [byTag]] = [
    await groupsOf(db, {}, { by: 'subset' }),
    await groupsOf(db, {}, { by: 'tag:parity' }),
  ];
  const { value, n, ci, reason } = byLabel(bySubset).a;
  return { figures: { value, n, ci, subsets: bySubset.breakdown?.rows }, tags: byTag.breakdown.rows, reason };
}

test('shuffled repeats that give the same answers add no certainty', async () => {
  const run = (by, content = CONTENTS.question, more = {}) => asked(turned(by), 24, content, { subset: 's', ...more });
  const once = await figuresOfRepeats([run(0)]);
  expect(once.figures).toMatchObject({ value: 0.6, n: 40, subsets: [{ name: 's' }] });
  expect(await figuresOfRepeats([run(0), run(11), run(23)], UNSTABLE)).toEqual(once);
  const epochs = [0, 11, 23].flatMap((by, repeat) => run(by, CONTENTS.question, { repeat }));
  expect(await figuresOfRepeats([epochs])).toEqual(once);

  const unknown = await figuresOfRepeats([run(0, none), run(11, none)], UNSTABLE);
  expect(unknown.figures).toEqual(once.figures);
  expect(unknown.reason).toContain('add no certainty');
});

test('repeats on different questions count them all', async () => {
  const { figures } = await figuresOfRepeats([asked(FORTY, 30), asked(range(20, 60), 30)], UNSTABLE);
  expect(figures).toMatchObject({ value: 0.5, n: 60 });
});
