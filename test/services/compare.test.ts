import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { compare } from '@/lib/services/views/compare/compare';
import { changedItems, downloadChangedItems } from '@/lib/services/views/compare/items';
import { addArm, byLabel, groupsOf, rightOn } from '../support/arms';
import { collect } from '../support/importing';
import { addTask, pushedTask, testStore } from '../support/store';

const AB = { a: 'A', b: 'B' };
const downloaded = async (db, query, format) => (await collect(await downloadChangedItems(db, query, format))).join('');

test('every shared metric gets a paired difference and a verdict by its direction', async () => {
  const db = await testStore();
  const ramp = rightOn(100, 0).map((_, at) => at);
  await addArm(db, 'A', {
    correct: rightOn(100, 60),
    latency_ms: ramp,
    zing: ramp,
    f1: rightOn(100, 66),
    cost_usd: 0,
    own: 1,
  });
  await addArm(db, 'B', {
    correct: rightOn(100, 68),
    latency_ms: ramp.map((ms) => ms * 2),
    zing: 500,
    f1: rightOn(100, 71, 6),
    cost_usd: 0,
  });
  const result = await compare(db, AB);
  expect(result).toMatchObject({
    metric: 'correct',
    shared: 100,
    only_a: 0,
    only_b: 0,
    difference: 0.08,
    not_comparable: [],
  });
  expect(result.p).toBeCloseTo(0.0078125, 12);
  expect(result.ci).toEqual([expect.closeTo(0.040047022, 8), expect.closeTo(0.149981077, 8)]);
  expect(Object.fromEntries(result.metrics.map(({ id, verdict }) => [id, verdict]))).toEqual({
    correct: 'better',
    latency_ms: 'worse',
    zing: 'higher',
    f1: 'inconclusive',
    cost_usd: 'identical',
  });
  expect(result.metrics.find(({ id }) => id === 'latency_ms')).toMatchObject({ items_better: 0, items_worse: 99 });
  expect(await changedItems(db, { ...AB, metric: 'latency_ms', change: 'worse', limit: 1 })).toMatchObject({
    total: 99,
    items: [{ item: '99' }],
  });
  await expect(compare(db, { ...AB, metric: 'own' })).rejects.toThrow(/do not both have "own"/);
  await expect(compare(db, { ...AB, dataset: 'newz' })).rejects.toThrow(/nearest is "news"/);
});

test('items pair by subset and id, in any order, and repeats by their mean', async () => {
  const db = await testStore();
  const attempts = fc.array(fc.constantFrom(0, 1, null), { minLength: 1, maxLength: 3 });
  const key = fc.tuple(fc.constantFrom('', 'x', 'yy'), fc.constantFrom('1', '2', '10', '007', 'b', '题'));
  const run = fc.uniqueArray(fc.tuple(key, attempts), { selector: ([id]) => id.join('/'), minLength: 1 });
  const meansOf = (rows) =>
    new Map(
      rows.flatMap(([id, scores]) => {
        const present = scores.filter((score) => score !== null);
        return present.length > 0 ? [[id.join('/'), present.reduce((a, b) => a + b) / present.length]] : [];
      }),
    );
  let round = 0;
  await fc.assert(
    fc.asyncProperty(run, run, async (...runs) => {
      const [a, b] = runs.map(meansOf);
      fc.pre(a.size > 0 && b.size > 0);
      const query = { a: `a${++round}`, b: `b${round}` };
      for (const [side, id] of [query.a, query.b].entries()) {
        const samples = runs[side].flatMap(([[subset, item], scores]) =>
          scores.map((correct, repeat) => ({
            subset,
            item,
            repeat,
            scores: { correct },
            output: `${id} ${subset}/${item}`,
          })),
        );
        await addTask(db, { id, samples });
      }
      const shared = [...a.keys()].filter((id) => b.has(id));
      const meanOf = (means) => [...means.values()].reduce((sum, mean) => sum + mean) / means.size;
      const gain = shared.reduce((sum, id) => sum + b.get(id) - a.get(id), 0);
      expect(await compare(db, query)).toMatchObject({
        ...{ shared: shared.length, only_a: a.size - shared.length, only_b: b.size - shared.length },
        difference: expect.closeTo(shared.length > 0 ? gain / shared.length : meanOf(b) - meanOf(a), 12),
      });
      const { items } = await changedItems(db, query);
      const changed = shared.filter((id) => a.get(id) !== b.get(id));
      expect(items.map((item) => [item.a.output, item.b.output, item.a.score, item.b.score]).sort()).toEqual(
        changed.map((id) => [`${query.a} ${id}`, `${query.b} ${id}`, a.get(id), b.get(id)]).sort(),
      );
    }),
    { seed: 3, numRuns: 40 },
  );
});

test('it says where items only overlap, where sides are not comparable, and what was set differently', async () => {
  const db = await testStore();
  await addArm(
    db,
    'A',
    { correct: rightOn(20, 5) },
    { snapshot: { prompt: 'Be brief.', engine_args: { temperature: 0, seed: 1 } } },
  );
  await addArm(
    db,
    'B',
    { correct: rightOn(30, 20) },
    { snapshot: { engine_args: { temperature: 0.7, seed: 1 } }, run: { revision: 'v2' } },
  );
  await addArm(db, 'C', { correct: [1] }, { dataset: 'other' });
  const result = await compare(db, AB);
  expect(result).toMatchObject({ shared: 20, only_b: 10, metrics: [{ verdict: 'not_comparable' }] });
  expect(result.reasons.join(' ')).toMatch(/dataset revisions differ.*only overlap/);
  expect(result.snapshot_diff).toEqual([
    { path: 'dataset.revision', a: null, b: 'v2' },
    { path: 'engine_args.temperature', a: 0, b: 0.7 },
    { path: 'prompt', a: 'Be brief.', b: null },
    { path: 'system', a: 'A', b: 'B' },
  ]);
  expect(await compare(db, { a: 'A', b: 'C' })).toMatchObject({
    dataset: null,
    difference: null,
    not_comparable: ['A and B have no dataset in common.'],
  });
});

test('reported values without scores, and a running task, are not tested', async () => {
  const db = await testStore();
  await addArm(db, 'A', { correct: [1, 0] });
  await addTask(db, { id: 'B', run: { reported: [{ metric: 'correct', value: 0.75 }] } });
  await (await pushedTask(db, 'live')).push([{ item: '0', scores: { correct: 0 } }]);
  expect(await compare(db, AB)).toMatchObject({
    difference: 0.25,
    shared: null,
    ci: null,
    p: null,
    metrics: [{ verdict: 'untested' }],
  });
  expect(await changedItems(db, AB)).toMatchObject({ total: 0, items: [] });
  const live = await compare(db, { a: 'A', b: 'live' });
  expect(live.difference).toBeNull();
  expect(live.reasons.join(' ')).toContain('B is unfinished');
});

test('it says so when only speed can be compared', async () => {
  const db = await testStore();
  await addArm(db, 'A', { correct: [1, 0], latency_ms: 900 });
  await addArm(db, 'B', { latency_ms: [5, 6] });
  expect((await compare(db, AB)).reasons[1]).toBe(
    'Only A records correct, its primary metric, so that is not compared.',
  );
});

test('two rows of a ranking compare as the ranking tests them', async () => {
  const db = await testStore();
  await addArm(db, 'A', { correct: rightOn(60, 50) });
  await addArm(db, 'B', { correct: rightOn(60, 40) });
  await addArm(db, 'B', { correct: rightOn(60, 44) }, { id: 'B2' });
  const { B } = byLabel((await groupsOf(db))[0]);
  const query = { a: 'A', b: B.task_id, scope: 'arm' };
  expect(await compare(db, query)).toMatchObject({
    difference: B.difference,
    ci: B.difference_ci,
    p: B.p,
    b: { runs: B.runs },
  });
  expect((await changedItems(db, query)).items[0]).toMatchObject({
    change: 'worse',
    difference: -1,
    b: { attempts: 2 },
  });
  expect((await compare(db, { a: 'B', b: 'B2' })).b.label).toBe('B (B2)');
});

test('the download holds every changed item, whole, while a page holds previews', async () => {
  const db = await testStore();
  const text = '答案是乙 🙂, "quoted"\r\nend';
  const long = 'x'.repeat(5000);
  const samples = (scores, output) =>
    scores.map((correct, at) => ({ scores: { correct }, input: '=2+3', output: at === 0 ? long : output }));
  await addTask(db, { id: 'A', samples: samples(rightOn(1300, 1200), 'first') });
  await addTask(db, { id: 'B', samples: samples(rightOn(1300, 1300, 1100), text) });
  const page = await changedItems(db, { ...AB, change: 'worse' });
  expect([page.total, page.items.length, page.items[0].a.output]).toEqual([
    1100,
    25,
    `${'x'.repeat(120)} […] ${'x'.repeat(300)}`,
  ]);
  const { data } = Papa.parse(await downloaded(db, { ...AB, change: 'worse' }, 'csv'), {
    header: true,
    skipEmptyLines: true,
  });
  expect(new Set(data.map(({ item }) => item)).size).toBe(1100);
  expect(data.slice(0, 2)).toMatchObject([{ output_a: long }, { input: "'=2+3", output_b: text, difference: '-1' }]);
  const lines = (await downloaded(db, AB, 'jsonl')).trimEnd().split('\n');
  expect([lines.length, JSON.parse(lines.at(-1))]).toMatchObject([
    1200,
    { change: 'better', input: '=2+3', b: { output: text } },
  ]);
});
