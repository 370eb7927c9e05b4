import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { packChunks } from '@/lib/packing/chunk';
import { RunDigest } from '@/lib/packing/digest';
import { SortedRun } from '@/lib/packing/sorted-run';
import { unpackVector } from '@/lib/packing/vector';
import { runFigures } from '@/lib/services/figures/run-figures';
import { changedItems, downloadChangedItems } from '@/lib/services/views/compare/items';
import { activity } from '@/lib/services/views/overview/activity';
import { collect } from '../support/importing';
import { addTask, downloadText, testStore } from '../support/store';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test('a metric that few samples have gets the figures and the digest that a full vector gives', async () => {
  const run = {
    dataset: 'news',
    subsets: [
      { name: 's1', parent: 'outer' },
      { name: 's3', parent: 'outer' },
    ],
    reported: [{ metric: 'stated', subset: 's2', value: 0.5 }],
  };
  const few = fc.array(fc.tuple(fc.nat(9999), fc.constantFrom('passes', 'stated', 'grade')), { maxLength: 120 });
  const property = fc.asyncProperty(few, fc.constantFrom(1, 2), fc.boolean(), async (given, repeats, isClustered) => {
    const samples = times(10_000, (at) => {
      const item = Math.floor(((at * 7) % 10_000) / repeats);
      const error = at % 9 === 0 ? 'timeout' : undefined;
      const place = { item: String(item), repeat: at % repeats, subset: `s${item % 5}` };
      return { ...place, error, tags: { source: String(item % 13) }, scores: {} };
    });
    for (const [at, metric] of given) samples[at].scores[metric] = metric === 'grade' ? at / 7 : at % 2;
    const chunks = await packChunks(samples);
    const [sparse, full] = [SortedRun, AlwaysFull].map((Run) => {
      const sorted = new Run(chunks);
      const digest = new RunDigest(sorted);
      const figures = [...runFigures({ ...run, cluster: isClustered ? 'source' : null }, sorted, digest)];
      const opened = (packed) => packed && Buffer.from(unpackVector(packed).slice().buffer).toString('base64');
      return [
        figures.map((row) => ({ ...row, scores: opened(row.scores), item_scores: opened(row.item_scores) })),
        digest.end(),
      ];
    });
    expect(new SortedRun(chunks).fewScores('passes')).not.toBeNull();
    expect(sparse).toEqual(full);
  });
  class AlwaysFull extends SortedRun {
    fewScores = () => null;
  }
  await fc.assert(property, { seed: 1, numRuns: 6 });
});

test('a CSV gathers very many tags, or sparse metrics, in one column each, and loses none', async () => {
  const db = await testStore();
  const samples = times(600, (at) => ({ tags: { [`tag_${at}`]: 'x' }, scores: { [`m${at}`]: at } }));
  const { id } = await addTask(db, { samples });
  const { data, meta } = Papa.parse(await downloadText(db, id, 'csv', { show: 'all' }), { header: true });
  expect(meta.fields.length).toBeLessThan(25);
  expect(
    data.slice(0, 600).map(({ tags, scores }) => ({ tags: JSON.parse(tags), scores: JSON.parse(scores) })),
  ).toEqual(samples);
});

test('changed items whose texts are too much to hold at once all come, in order, with telling excerpts', async () => {
  const db = await testStore();
  const long = 'word '.repeat(100_000);
  for (const [correct, id] of ['a', 'b'].entries()) {
    const samples = times(40, (at) => ({
      ...{ input: `${long}\nQuestion ${at}`, output: `${long}${id} says ${at}${long}` },
      scores: { correct },
    }));
    await addTask(db, { id, system: id, samples });
  }
  const { items } = await changedItems(db, { a: 'a', b: 'b', limit: 200 });
  expect(JSON.stringify(items).length).toBeLessThan(100_000);
  expect(items.map(({ input, b }) => [input, /b says \d+/.exec(b.output)[0]])).toEqual(
    times(40, (at) => [`…Question ${at}`, `b says ${at}`]),
  );
  const pieces = await collect(await downloadChangedItems(db, { a: 'a', b: 'b' }, 'jsonl'));
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(17_000_000);
  expect(pieces.flatMap((piece) => piece.match(/(?<="item":")\d+(?=","subset")/g))).toEqual(times(40, String));
});

test.each([
  ['2200-06-01T00:00:00Z', {}, 'year', 175],
  ['9999-06-01T00:00:00Z', { unit: 'day' }, 'century', 80],
  ['9999-12-31T00:00:00Z', { from: '0001-01-01', to: '9999-12-31', tz: 'Asia/Tokyo' }, 'century', 80],
])('a task dated %s is counted, in a few bars', async (date, query, unit, bars) => {
  const db = await testStore();
  for (const [system, day] of Object.entries({ now: '2026-10-01', slip: date }))
    await addTask(db, { system, started_at: Date.parse(day), samples: [{ scores: { correct: 1 } }] });
  const found = await activity(db, { tz: 'UTC', ...query });
  expect([found.unit, found.units, found.buckets.length]).toEqual([unit, [unit], bars]);
  expect(found.buckets.map(({ arms }) => arms)).toEqual([1, ...times(bars - 2, () => 0), 1]);
});
