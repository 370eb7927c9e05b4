import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outputExcerpts } from '@/lib/services/views/compare/excerpts';
import { changedItems } from '@/lib/services/views/compare/items';
import { addTask, testStore } from '../support/store';

const filler = (word) => `${word} `.repeat(600);

async function changed(inputs, [ofA, ofB] = ['yes', 'no']) {
  const db = await testStore();
  const samples = (correct, output) => inputs.map((input) => ({ input, output, scores: { correct } }));
  await addTask(db, { id: 'A', samples: samples(1, ofA) });
  await addTask(db, { id: 'B', samples: samples(0, ofB) });
  return (await changedItems(db, { a: 'A', b: 'B' })).items;
}

test('an input shows its question, not the examples before it, whether or not items share those', async () => {
  const asking = (example, question) => `Q: ${filler(example)}\nA: 1\n\nQ: ${question}\nA:`;
  for (const other of ['apples', 'pears']) {
    const items = await changed([asking('apples', 'How many legs?'), asking(other, 'What is left?')]);
    expect(items.map(({ input }) => input)).toEqual(['…Q: How many legs?\nA:', '…Q: What is left?\nA:']);
  }
});

test('an input shows its question where long instructions follow it', async () => {
  const items = await changed(['How many legs?', 'What is left?'].map((question) => `${question} ${filler('rules')}`));
  expect(items.map(({ input }) => input.slice(0, 8))).toEqual(['How many', 'What is ']);
});

test('long outputs show where they part and how they end, and lead to their sample', async () => {
  const answering = (step, answer) => `${filler('so')}${step} ${filler('then')}The answer is ${answer}`;
  const [, { a, b }] = await changed(['one', 'two'], [answering('add', 18), answering('divide', 3)]);
  expect(a).toMatchObject({ position: 1, output: expect.stringMatching(/so add then.*is 18$/) });
  expect(b).toMatchObject({ position: 1, output: expect.stringMatching(/so divide then.*is 3$/) });
});

test('outputs that differ never read alike, and stay short', () => {
  const length = fc.nat(3000);
  fc.assert(
    fc.property(length, length, (before, after) => {
      const [a, b] = outputExcerpts(...['1', '2'].map((digit) => 'x'.repeat(before) + digit + 'y'.repeat(after)));
      return a.includes('1') && b.includes('2') && a.length <= 700;
    }),
    { seed: 1 },
  );
});
