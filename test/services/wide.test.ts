import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { packChunks } from '@/lib/packing/chunk';
import { RunDigest } from '@/lib/packing/digest';
import { SortedRun } from '@/lib/packing/sorted-run';
import { unpackVector } from '@/lib/packing/vector';
import { runFigures } from '@/lib/services/figures/run-figures';
import { getReport } from '@/lib/services/reading/report/report';
import { openTask } from '@/lib/services/reading/task/open-task';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { cataloguePage } from '@/lib/services/views/catalogue/page';
import { changedItems, downloadChangedItems } from '@/lib/services/views/compare/items';
import { listedArms, runWords } from '@/lib/services/views/goals/listing';
import { datasetPage } from '@/lib/services/views/goals/page';
import { datasetView } from '@/lib/services/views/goals/view';
import { matrixPage } from '@/lib/services/views/matrix/matrix-page';
import { activity } from '@/lib/services/views/overview/activity';
import { reportCsv, reportJson } from '@/lib/services/views/report/files';
import { reportPage } from '@/lib/services/views/report/page';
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

test('a report page holds one page of each long list, and the files still hold every value', async () => {
  const db = await testStore();
  const scores = (at) => Object.fromEntries(times(9, (metric) => [`m${metric}`, (at + metric) % 2]));
  const samples = times(1200, (at) => ({ subset: `s${at}`, scores: scores(at) }));
  const snapshot = { prompt: 'word '.repeat(200_000), seed: 7 };
  const { id } = await addTask(db, { samples, snapshot, notes: times(70, String) });
  const opened = await openTask(db, id);
  const page = await reportPage(db, opened, { of: 'news', subsets: 'm3', subset_page: '6' });
  expect(JSON.stringify(page).length).toBeLessThan(400_000);
  expect(page).toMatchObject({ more_notes: 20, configuration: { is_cut: true, snapshot: { seed: 7 } } });
  expect(page.metrics.rows.map(({ subsets }) => subsets)).toEqual(times(9, () => 1200));
  expect(page.subsets.rows.map(({ subset, value }) => [subset, value])).toEqual(
    times(200, (at) => [`s${1000 + at}`, (at + 3) % 2]),
  );

  const report = await getReport(db, id);
  const text = async (pieces) => (await collect(pieces)).join('');
  expect(report.metrics).toHaveLength(9 * 1201);
  expect(await text(reportJson(db, opened))).toBe(JSON.stringify(report));
  expect(await text(reportJson(db, opened, 2))).toBe(`${JSON.stringify(report, null, 2)}\n`);
  expect((await text(reportCsv(db, opened))).trim().split('\n')).toHaveLength(1 + 9 * 1201);
});

test.each([
  ['hundreds of values', 450, (value) => ({ topic: value })],
  ['thousands of values', 5200, (value) => ({ topic: value })],
  ['long values', 120, (value) => ({ topic: `${value} ${'x'.repeat(300)}` })],
  [
    'many tags before it',
    120,
    (value) => ({ ...Object.fromEntries(times(70, (at) => [`a${at}`, 'x'])), topic: value }),
  ],
])('a tag with %s gives a breakdown by its commonest', async (_, values, tagsOf) => {
  const db = await testStore();
  const samples = (correct) => [
    ...times(values, (at) => ({ tags: tagsOf(`v${at}`), scores: { correct: 0 } })),
    ...times(3, () => ({ tags: tagsOf('v77'), scores: { correct } })),
  ];
  for (const [correct, system] of ['worse', 'better'].entries()) {
    const reversed = samples(correct).map((sample, at) => ({ ...sample, item: String(9999 - at) }));
    await addTask(db, { system, samples: reversed });
  }
  const { rows, rows_left_out } = (await datasetView(db, 'news', { by: 'tag:topic' })).groups[0].breakdown;
  expect(rows[0]).toMatchObject({
    name: tagsOf('v77').topic,
    cells: [
      { value: 0.75, n: 4 },
      { value: 0, n: 4 },
    ],
  });
  expect([rows.length, rows_left_out]).toEqual([100, values - 100]);
});

test('a page of a breakdown, of the matrix and of the catalogue is bounded, and the next one goes on from it', async () => {
  const db = await testStore();
  const scoresOf = (at) => ({ correct: at % 2, ...Object.fromEntries(times(5, (own) => [`m${5 * at + own}`, 1])) });
  const samples = times(250, (at) => ({ subset: `s${at}`, scores: scoresOf(at) }));
  await addTask(db, { samples, run: { primary_metric: 'correct' } });

  const { groups } = await datasetPage(db, 'news', { by: 'subset' }, { slice_page: '3' });
  expect(groups[0].breakdown.rows.map(({ name, cells }) => [name, cells[0].value])).toEqual(
    times(50, (at) => [`s${200 + at}`, at % 2]),
  );
  const { grid } = await matrixPage(db, { expand: 'news' }, {}, '4');
  expect(grid.columns.map(({ subset }) => subset)).toEqual([null, ...times(40, (at) => `s${210 + at}`)]);
  expect(grid.rows[0].cells.map(({ value }) => value)).toEqual([0.5, ...times(40, (at) => at % 2)]);

  const listed = async (place) => (await cataloguePage(db, {}, place)).metrics;
  const { metrics } = await catalogue(db);
  expect(await listed({ page: '2' })).toEqual({
    rows: metrics.slice(100, 200),
    pager: { page: 2, pageSize: 100, total: metrics.length },
  });
  expect((await listed({ q: 'M1249' })).rows.map(({ id }) => id)).toEqual(['m1249']);
  expect((await listed({ q: 'correct higher' })).rows.map(({ id }) => id)).toEqual(['correct']);
  expect((await listed({ q: 'm1249 describes unknown' })).rows.map(({ id }) => id)).toEqual(['m1249']);

  await addTask(db, { dataset: 'rare', samples: [{ scores: { zzz: 1 } }] });
  const first = await cataloguePage(db, {}, {});
  expect(first.metrics.rows.map(({ id }) => id)).not.toContain('zzz');
  expect(first.datasets).toEqual(['news', 'rare']);
});

test('every page of a breakdown is tinted on the scale of the whole', async () => {
  const db = await testStore();
  await addTask(db, { samples: times(120, (at) => ({ subset: `s${at}`, scores: { correct: at / 128 } })) });
  for (const slice_page of ['1', '2']) {
    const { breakdown_pages } = await datasetPage(db, 'news', { by: 'subset' }, { slice_page });
    expect([...breakdown_pages.values()]).toMatchObject([{ extent: [0, 119 / 128], slices: { total: 120 } }]);
  }
});

test('the server finds arms by family and by task, and sorts them by when they were measured', async () => {
  const db = await testStore();
  for (const [at, system] of ['old', 'new'].entries()) {
    const samples = [{ scores: { correct: 1 - at } }];
    await addTask(db, { id: `job-${at}`, system, started_at: Date.UTC(2026, 0, 1 + at), samples });
  }
  const [group] = (await datasetView(db, 'news', {})).groups;
  group.arms[1].family = 'Herons';
  const labels = (...listing) => listedArms(group, ...listing).map(({ label }) => label);
  expect(labels({})).toEqual(['old', 'new']);
  expect(labels({ sort: '-measured_at' })).toEqual(['new', 'old']);
  expect(labels({ q: 'heron' })).toEqual(['new']);
  expect(labels({ q: 'job-1' }, runWords)).toEqual(['new']);
  expect(labels({ q: 'job-1' })).toEqual([]);
});

test('arms that differ in thousands of settings are told apart by one', async () => {
  const db = await testStore();
  for (const value of ['a', 'b']) {
    const settings = Object.fromEntries(times(4000, (at) => [`k${at}`, value]));
    await addTask(db, { samples: [{ scores: { correct: 1 } }], run: { settings } });
  }
  const [group] = (await datasetPage(db, 'news', {})).groups;
  expect(group.arms.map(({ label }) => label).sort()).toEqual(['arm (k0=a)', 'arm (k0=b)']);
  expect(JSON.stringify(group).length).toBeLessThan(40_000);
});
