/** What is counted at sealing, or worked out from bits, is what a plain walk over the samples gives. */
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '@/lib/demo/random';
import { groupBy } from '@/lib/domain/group-by';
import { verify } from '@/lib/services/upkeep/store/verify';
import explainView from '@/lib/services/views/findings/explain.view';
import { datasetView } from '@/lib/services/views/goals/view';
import { listItems } from '@/lib/services/views/items/items';
import { percentile } from '@/lib/stats/summary';
import { define } from '../support/arms';
import { addTask, pushedTask, testStore } from '../support/store';

/** Enough for a run to be counted at sealing. */
const LARGE = 2_100;
const MESSAGES = ['I cannot help with that request.', 'The tool did not answer in time.', ''];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const shuffled = (list, random) =>
  list
    .map((value) => [random.next(), value])
    .sort(([a], [b]) => a - b)
    .map(([, value]) => value);

/** A quiz with a weak topic, errors, unscored samples and messages that mostly fail, in no order. */
function quiz(random, { items, repeats = 1, lacking = 0, subsets = true }) {
  const samples = [];
  for (let at = 0; at < items; at++) {
    if (at > 1 && random.chance(lacking)) continue;
    const [expected, topic] = ['ABC'[at % 3], at % 11 === 0 ? undefined : `t${at % 5}`];
    for (let repeat = 0; repeat < repeats; repeat++) {
      const asked = { item: `q${at}`, subset: subsets ? `s${at % 4}` : null, repeat, input: `Bird ${at}?`, expected };
      const sample = { ...asked, tags: topic ? { topic } : {} };
      const fate = at > 1 ? random.next() : 1;
      const knows = random.chance(topic === 't2' ? 0.3 : 0.6);
      const output = fate < 0.15 ? random.pick(MESSAGES) : knows ? expected : random.pick(['A', 'B']);
      const correct = Number(output === expected || (fate < 0.15 && random.chance(0.05)));
      const scores = { correct: fate < 0.04 ? null : correct, latency_ms: random.integer(1, 900) };
      samples.push(
        fate < 0.02 ? { ...sample, error: `Call ${at} timed out.`, scores: {} } : { ...sample, output, scores },
      );
    }
  }
  return shuffled(samples, random);
}

const scoredAmong = (samples) => samples.filter(({ scores }) => typeof scores.correct === 'number');

test.each(['first', 'second'])(
  'a sealed run has the findings that it had while running, however it is read later: %s',
  async (seed) => {
    const db = await testStore();
    const samples = quiz(new Random(seed), { items: LARGE });
    await addTask(db, { id: 'sealed', samples });
    await (await pushedTask(db, 'running')).push(samples);
    for (const [better, thresholds, failing] of [
      ['higher', {}, 0],
      ['lower', {}, 1],
      ['lower', { fails_below: 0.5 }, 0],
      ['higher', { fails_below: 2 }, null],
      ['neutral', {}, null],
    ]) {
      await define(db, { metrics: { correct: { better } } });
      const [sealed, running] = await Promise.all(
        ['sealed', 'running'].map((id) => explainView.run(db, { id, metric: 'correct', ...thresholds })),
      );
      // A running task's samples are not sorted, so it may quote another of several errors.
      const figuresOf = ({ findings }) => findings.map(({ text, ...rest }) => [text.replace(/Call \d+/, ''), rest]);
      expect(figuresOf(sealed)).toEqual(figuresOf(running));
      expect(sealed.confusions).toEqual(running.confusions);
      if (failing === null) continue;
      const failed = samples.filter(({ scores }) => scores.correct === failing);
      const countOf = (kind, part) =>
        sealed.findings.find((own) => own.kind === kind && own.text.includes(part))?.count;
      const messages = failed.filter(({ output }) => output === MESSAGES[0]).length;
      const onTopic = failed.filter(({ tags }) => tags.topic === 't2').length;
      expect([countOf('same_output', MESSAGES[0]), countOf('weak_slice', '"t2"')]).toEqual(
        failing === 0 ? [messages, onTopic] : [undefined, undefined],
      );
    }
  },
);

const armShapes = (items) =>
  fc.array(
    fc.record({
      items: fc.constant(items),
      repeats: fc.constantFrom(1, 1, 2),
      lacking: fc.constantFrom(0, 0, 0.01),
      runs: fc.constantFrom(1, 1, 2),
    }),
    { minLength: 1, maxLength: 4 },
  );
const stores = (items) => fc.record({ seed: fc.nat(), subsets: fc.boolean(), arms: items.chain(armShapes) });

/** Each arm's samples, by its name. Its runs start together and ask each item once, so that they are pooled evenly. */
async function storeOf({ seed, subsets, arms }) {
  const [db, random, byArm] = [await testStore(), new Random(String(seed)), new Map()];
  for (const [at, { runs, ...shape }] of arms.entries()) {
    const system = `arm-${at}`;
    const own = Array.from({ length: runs }, () =>
      quiz(random, { ...shape, subsets, ...(runs > 1 && { lacking: 0, repeats: 1 }) }),
    );
    for (const samples of own)
      await addTask(db, { system, samples, started_at: 1e12, run: { primary_metric: 'correct' } });
    byArm.set(system, own.flat());
  }
  return { db, byArm };
}

test("a ranking's values, latencies and breakdown by a tag are those of the samples", async () => {
  const property = fc.asyncProperty(stores(fc.constantFrom(70, LARGE)), async (shape) => {
    const { db, byArm } = await storeOf(shape);
    const [{ arms, axes, breakdown }] = (await datasetView(db, 'news', { period: 'all', by: 'tag:topic' })).groups;
    const figuresOf = (samples) => {
      const items = [...groupBy(scoredAmong(samples), ({ item }) => item).values()];
      const value = mean(items.map((own) => mean(own.map(({ scores }) => scores.correct))));
      return { value: expect.closeTo(value, 12), n: items.length };
    };
    for (const [label, samples] of byArm) {
      const arm = arms.find((own) => own.label === label);
      expect(arm).toMatchObject(figuresOf(samples));
      const latencies = Float64Array.from(samples, ({ scores }) => scores.latency_ms ?? Number.NaN);
      expect(arm.weighed[axes.findIndex(({ metric }) => metric === 'latency_ms')]).toBe(percentile(latencies, 0.95));
      const byTopic = groupBy(samples, ({ tags }) => tags.topic ?? '(not tagged)');
      expect(breakdown.rows).toHaveLength(byTopic.size);
      for (const { name, cells } of breakdown.rows)
        expect(cells[breakdown.arms.indexOf(label)]).toMatchObject(figuresOf(byTopic.get(name)));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 8 });
});

/** Each item that enough arms have a verdict on, as the grid lists it. */
function plainGrid(byArm, failing) {
  const attempts = [...byArm].flatMap(([arm, samples]) => scoredAmong(samples).map((sample) => ({ ...sample, arm })));
  const items = [...groupBy(attempts, ({ item }) => item)].map(([item, own]) => {
    const verdicts = [...groupBy(own, ({ arm }) => arm).values()].map((tries) =>
      mean(tries.map(({ scores }) => Number(scores.correct === failing))),
    );
    const failed = verdicts.filter((share) => share === 1).length;
    const isOneAnswer = own[0].output !== '' && own.every(({ output }) => output === own[0].output);
    return {
      ...{ item, subset: own[0].subset, arms: verdicts.length, failed },
      flaky: verdicts.filter((share) => share > 0 && share < 1).length,
      same_wrong: failed > 1 && failed === verdicts.length && isOneAnswer,
    };
  });
  return items.filter(({ arms }) => arms >= Math.min(2, byArm.size));
}

test('the grid of items has the verdicts of the samples, hardest first, whichever side fails', async () => {
  const shapes = stores(fc.integer({ min: 20, max: 99 }));
  const property = fc.asyncProperty(shapes, fc.constantFrom(0, 1), async (shape, failing) => {
    const { db, byArm } = await storeOf(shape);
    await define(db, { metrics: { correct: { better: failing ? 'lower' : 'higher' } } });
    const { items, counts } = await listItems(db, { dataset: 'news', period: 'all', limit: 100 });
    const plain = plainGrid(byArm, failing);
    const byId = (list) => list.toSorted((a, b) => a.item.localeCompare(b.item));
    expect(byId(items)).toMatchObject(byId(plain));
    const hardness = ({ failed, flaky, arms }) => (failed + flaky / 2) / arms;
    expect(items).toEqual(items.toSorted((a, b) => hardness(b) - hardness(a) || b.arms - a.arms));
    expect(counts).toMatchObject({
      'all-fail': plain.filter(({ failed, arms }) => failed === arms).length,
      'same-wrong': plain.filter(({ same_wrong }) => same_wrong).length,
      disputed: plain.filter(({ failed, flaky, arms }) => failed > 0 && failed + flaky < arms).length,
      flaky: plain.filter(({ flaky }) => flaky > 0).length,
    });
  });
  await fc.assert(property, { seed: 8, numRuns: 25 });
});

test.each(['answer', 'shape', 'tag:topic'])('verify finds a wrong count of the column %s', async (name) => {
  const db = await testStore();
  await addTask(db, { id: 'quiz', samples: quiz(new Random('verify'), { items: LARGE }) });
  expect((await verify(db)).faults).toEqual([]);
  await db.write((tx) => tx.run(sql`update run_columns set tally = replace(tally, '1', '2') where name = ${name}`));
  expect(JSON.stringify(await verify(db))).toContain('the stored columns of news do not follow');
});
