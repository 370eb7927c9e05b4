import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { definitionsYaml, parseDefinitions } from '@/lib/services/upkeep/definitions/yaml';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { compare } from '@/lib/services/views/compare/compare';
import { checkGate } from '@/lib/services/views/gates/check';
import { datasetView, goalView } from '@/lib/services/views/goals/view';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
import { collect } from '../support/importing';
import { addTask, failuresOf, importTree, pushedTask, testStore } from '../support/store';

test.each(['__proto__', 'constructor', 'a/b', '50%'])('%s can name anything', async (name) => {
  const db = await testStore();
  const yaml = `
metrics: { "NAME": { better: lower } }
goals: { "NAME": { datasets: ["NAME"], decides: "NAME", weighs: { "NAME": { limit: 0.5 } } } }
gates: { "NAME": { require: [{ dataset: "NAME", metric: "NAME", at_most: 0.25 }] } }`.replaceAll('NAME', name);
  expect((await define(db, parseDefinitions(yaml, 'a.yaml'))).added).toHaveLength(3);
  const exported = parseDefinitions(definitionsYaml(await exportDefinitions(db)), 'b.yaml');
  expect((await define(db, exported)).unchanged).toHaveLength(3);

  const task = await pushedTask(db, name, { system: name, datasets: [{ name }] });
  const line = (score, item) => ({ dataset: name, item, scores: { [name]: score }, tags: { [name]: name } });
  const lines = [true, 0, 0, 0].map(line);
  await task.push(lines);
  expect(await task.push(lines)).toMatchObject({ unchanged: 4 });
  await expect(task.push([line(0, 0)])).rejects.toThrow('other content');
  await expect(task.push([line('yes', 9)])).rejects.toThrow('expected a number');
  await task.finish();

  expect((await getReport(db, name)).metrics).toMatchObject([{ id: name, value: 0.25, direction: 'lower' }]);
  expect((await failuresOf(db, name)).map(({ item }) => item)).toEqual(['0']);
  expect((await goalView(db, name, { by: `tag:${name}` })).groups).toMatchObject([
    { front_runner: name, axes: [{ limit: 0.5 }], breakdown: { rows: [{ name, cells: [{ value: 0.25 }] }] } },
  ]);
  expect((await checkGate(db, name, name)).passed).toBe(true);
  expect((await catalogue(db)).metrics).toMatchObject([{ id: name, decides: [name], arms_in_period: 1 }]);
});

async function armsOfSnapshots(...snapshots) {
  const db = await testStore();
  for (const [at, snapshot] of snapshots.entries()) {
    await addArm(db, 'm', { correct: [at] }, { id: `run-${at}`, snapshot });
  }
  return byLabel((await groupsOf(db))[0], 'value');
}

test.each([
  [{ temperature: 0 }, { temperature: 1 }],
  [{ num_fewshot: 0 }, { num_fewshot: 5 }],
  [{ generation: { top_p: 1 } }, { generation: { top_p: 0.5 } }],
  [{ system_prompt: 'Be brief.' }, {}],
  [{ prompt: { project: 'a' } }, { prompt: { project: 'b' } }],
  [{ engine_args: { adapter_dir: 'a' } }, { engine_args: { adapter_dir: 'b' } }],
  [{ engine_args: { kv_cache_dtype: 'fp8' } }, {}],
  [{ engine_args: 'dtype=half,batch_size=1' }, { engine_args: 'dtype=float,batch_size=1' }],
  [{ commit: 'a' }, { commit: 'b' }],
])('runs with %j and %j are two arms', async (a, b) => {
  expect(Object.values(await armsOfSnapshots(a, b))).toEqual([1, 0]);
});

test.each([
  [{ engine_args: { vllm: { batch_size: 1, max_num_seqs: 4 } } }, { engine_args: { vllm: { batch_size: 8 } } }],
  [{ engine_args: { seed: 1, limit: 10, device: 'cpu' } }, { engine_args: { seed: 2 } }],
  [{ engine_args: 'dtype=half,batch_size=1' }, { engine_args: 'batch_size=8,dtype=half' }],
  [{ hostname: 'a', model: 'm' }, { hostname: 'b' }],
])('runs with %j and %j are repeats', async (a, b) => {
  expect(await armsOfSnapshots(a, b)).toEqual({ m: 0.5 });
});

test.each([
  ['higher', 'lower'],
  ['lower', 'higher'],
])('sources that disagree on a direction each keep their own, with %s imported first', async (...directions) => {
  const db = await testStore();
  const id = 'lm-evaluation-harness.drift';
  for (const direction of directions) {
    const metrics = [{ id, name: 'drift', framework: 'lm-evaluation-harness', variant: null, direction }];
    for (const [system, ones] of Object.entries({ few: 1, many: 19 })) {
      await addArm(db, system, { [id]: rightOn(20, ones) }, { id: system + direction, dataset: direction, metrics });
    }
  }
  const views = async (direction) => [
    (await getReport(db, `few${direction}`)).metrics[0].direction,
    (await failuresOf(db, `few${direction}`)).length,
    (await datasetView(db, direction)).groups[0].leader,
    (await compare(db, { a: `few${direction}`, b: `many${direction}` })).metrics[0].verdict,
  ];
  expect(await views('higher')).toEqual(['higher', 19, 'many', 'better']);
  expect(await views('lower')).toEqual(['lower', 1, 'few', 'worse']);
  expect((await catalogue(db)).metrics).toMatchObject([{ id, better: null }]);

  const restored = await testStore();
  await exportStore(db, [], async (pieces) => {
    await importTree(restored, { 'export.jsonl': (await collect(pieces)).join('') });
  });
  expect((await catalogue(restored)).metrics).toMatchObject([{ id, better: null }]);
});

test("a metric that is said to be validated, or not, is a judge's", async () => {
  const db = await testStore();
  await addArm(db, 'm', { grade: Array.from({ length: 200 }, (_, at) => 4 + (at % 2)) });
  await addArm(db, 'rival', { grade: Array.from({ length: 200 }, (_, at) => 1 + (at % 3)) });
  const gates = { release: { require: [{ dataset: 'news', metric: 'grade', at_least: 4 }] } };
  await define(db, { metrics: { grade: { better: 'higher', validated: false } }, gates });
  expect(await groupsOf(db, { decides: 'grade' })).toMatchObject([{ leader: 'm', recommended: null }]);
  await define(db, { metrics: { grade: { better: 'higher', validated: true } } });
  expect(await groupsOf(db, { decides: 'grade' })).toMatchObject([{ recommended: 'm' }]);
  expect((await checkGate(db, 'release', 'm')).passed).toBe(false);
});

test('a rate has no fraction beside it that gives another rate', async () => {
  const db = await testStore();
  const samples = [0, 1, 2].map((repeat) => ({ item: 'a', repeat, scores: { correct: 1 } }));
  const { id } = await addTask(db, { samples: [...samples, { item: 'b', scores: { correct: 0 } }] });
  expect((await getReport(db, id)).metrics).toMatchObject([{ value: 0.5, n: 2, fraction: null }]);
});

test("a source's id leads to the report in force, and a comparison names a superseded side", async () => {
  const db = await testStore();
  const attempt = (started_at, status) =>
    addTask(db, { sourceKey: 'log', started_at, status, samples: [{ scores: { correct: 1 } }] });
  const retry = await attempt(2000, 'completed');
  const first = await attempt(1000, 'failed');
  expect((await getReport(db, retry.id.split('-')[0])).report_id).toBe(retry.id);
  expect((await compare(db, { a: first.id, b: retry.id })).reasons).toContain(`A is superseded by ${retry.id}.`);
});

test('where lower is better the matrix has the order of the ranking, with the unmeasured arm last', async () => {
  const db = await testStore();
  await addArm(db, 'A', { false_alarm: rightOn(20, 6) });
  await addArm(db, 'B', { false_alarm: rightOn(20, 1) });
  await addArm(db, 'C', { correct: rightOn(20, 20) });
  await addArm(db, 'C', { correct: [1] }, { id: 'elsewhere', dataset: 'other' });
  const [group] = await groupsOf(db, { decides: 'false_alarm' });
  expect(Object.entries(byLabel(group, 'rank')).flat()).toEqual(['B', 1, 'A', 2, 'C', null]);
  const { rows } = await matrix(db, { sort: 'news' });
  expect(rows.map(({ label, cells }) => [label, cells[0]?.best])).toEqual([
    ['B', true],
    ['A', false],
    ['C', undefined],
  ]);
});

test.each([
  ['the same judge', 'harsh', 'out', 'b'],
  ['another judge', 'kind', 'contender', 'a'],
])('a weighed grade by %s', async (_, model, limited, recommended) => {
  const db = await testStore();
  await define(db, { metrics: { grade: { better: 'higher' } } });
  const judgedBy = (model) => ({ judges: [{ model, metrics: ['grade'] }] });
  await addArm(db, 'a', { correct: rightOn(400, 300), grade: 2 }, judgedBy('harsh'));
  await addArm(db, 'b', { correct: rightOn(400, 300), grade: 5 }, judgedBy(model));
  expect((await groupsOf(db, { tie_break: 'grade' }))[0].recommended).toBe(recommended);
  const [group] = await groupsOf(db, { baseline: 'b', weighs: { grade: { limit: 'baseline' } } });
  expect(group.arms.at(-1).status).toBe(limited);
});

test('an open verdict promises nothing of more items while its judge is not validated', async () => {
  const db = await testStore();
  await define(db, { metrics: { correct: { kind: 'llm_judge' } } });
  await addArm(db, 'a', { correct: rightOn(40, 30) });
  await addArm(db, 'b', { correct: rightOn(40, 28) });
  const { reasons } = (await groupsOf(db))[0];
  expect(reasons).toContain('More items alone would not bring a recommendation.');
  expect(reasons.join()).not.toContain('would settle it');
});
