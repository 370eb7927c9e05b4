import { describe, expect, test } from 'vitest';
import { importPaths } from '@/lib/services/writing/import/import';
import { FUZZ_TIMEOUT } from '../../support/fuzz';
import { jsonLines, readTree, writeTree } from '../../support/importing';
import { figure, fuzzFolder, imported, under, without } from '../../support/run-folders';
import { importTree, storedText, testStore } from '../../support/store';

const RUN = 'wren_20260301T093000Z';
const stub = {
  run_id: RUN,
  config_id: 'wren',
  dataset_id: 'notes',
  started_at: '2026-03-01T09:30:00Z',
  params: { model: 'birds/wren', temperature: 0.2, device: 'cpu' },
  fingerprint: { data: { items_sha256: 'ab'.repeat(32), n_items: 3 }, instrument: { harness: { version: '0.7.2' } } },
};
const scored = {
  created_at: '2026-03-01T09:35:00Z',
  n_items: 3,
  primary_metric: 'kept',
  metric_kinds: { words: 'descriptive' },
  metric_directions: { slips: 'lower' },
  metric_descriptions: { kept: 'Whether the point was kept.' },
  scores: { kept: 0.666667, slips: 0.5, words: 9, cost_usd: 0.01, total_cost_usd: 0.03, resumed: 0 },
};
const rows = jsonLines(
  [1, 0, 1].map((kept, at) => ({
    _meta: { tries: 1 },
    item_id: `00${at}`,
    kept,
    slips: [0, 1, 'NaN'][at],
    words: 9,
    cost_usd: 0.01,
    resumed: 0,
  })),
).replace('"NaN"', 'NaN');

const flat = under(`data/runs/${RUN}`, {
  'run.json': stub,
  'metrics.json': { ...stub, started_at: undefined, ...scored },
  'predictions.jsonl': rows,
  'outputs/_rows.jsonl': rows,
  'outputs/001.txt': '答案是乙',
});

const judged = {
  created_at: '2026-03-05T12:00:00Z',
  primary_metric: 'judge_score',
  n_items: 1,
  scores: { judge_score: 4, judge_owl: 5, judge_hawk: 3 },
  derived: {
    kind: 'judge',
    from: RUN,
    with: {
      scorer_id: 'tone',
      validated: true,
      judges: [
        { id: 'owl', model: 'owl-large' },
        { id: 'hawk', model: 'hawk-2' },
      ],
    },
  },
};
const judgedRows = jsonLines([{ item_id: '001', judge_score: 4, judge_owl: 5, judge_hawk: 3 }]);

const nested = under(`data/runs/${RUN}`, {
  'run.json': { ...stub, config_id: undefined, system_id: 'wren', goal: 'old' },
  'outputs.jsonl': jsonLines(['000', '001', '002'].map((item_id) => ({ item_id, text: `text ${item_id}` }))),
  'scores/aa@gold.notes/score.json': { label: '', first: true, unset: ['goal', 'started_at'] },
  'scores/aa@gold.notes/metrics.json': scored,
  'scores/aa@gold.notes/predictions.jsonl': rows.replace('NaN', 'null'),
  'scores/tone@set1/score.json': { label: 'judged/tone', first: false },
  'scores/tone@set1/metrics.json': judged,
  'scores/tone@set1/predictions.jsonl': judgedRows,
});

describe('runs', () => {
  test('values come from the rows, without sums and bookkeeping', async () => {
    const { report, failures } = await imported({
      ...flat,
      'data/datasets/notes.json': { dataset_id: 'notes', items: [{ item_id: '000' }] },
    });
    expect(report).toMatchObject({
      system: 'wren',
      status: 'completed',
      started_at: '2026-03-01T09:30:00.000Z',
      finished_at: '2026-03-01T09:35:00.000Z',
    });
    expect(report.metrics.map(({ id }) => id).sort()).toEqual(['cost_usd', 'kept', 'slips', 'words']);
    expect(figure(report, 'kept')).toMatchObject({
      value: 2 / 3,
      direction: 'higher',
      description: 'Whether the point was kept.',
    });
    expect(figure(report, 'slips')).toMatchObject({ value: 0.5, n: 2, direction: 'lower' });
    expect(figure(report, 'words').direction).toBe('neutral');
    expect(report.snapshot).toMatchObject({ model: 'birds/wren', framework_version: '0.7.2' });
    expect(report.snapshot.datasets).toEqual([
      { name: 'notes', revision: 'abababababab', settings: { model: 'birds/wren', temperature: 0.2 } },
    ]);
    expect(await failures()).toMatchObject([{ item: '001', output: '答案是乙' }]);
  });

  test('the summary stands where the rows are absent or trimmed', async () => {
    const bare = without(flat, /jsonl$/);
    for (const tree of [
      bare,
      { ...bare, [`data/runs/${RUN}/predictions.jsonl`]: rows.slice(0, rows.indexOf('\n') + 9) },
    ]) {
      const { report } = await imported(tree);
      expect(figure(report, 'kept')).toMatchObject({ value: 0.666667, n: 3, usable: false });
    }
  });

  test.each([
    ['flat', flat],
    ['nested', nested],
  ])('a %s run is running until its record is written', async (_, whole) => {
    const { db, report } = await imported(without(whole, /metrics.json|predictions|scores/));
    expect(report).toMatchObject({ status: 'running', coverage: [{ planned: 3, recorded: 3 }] });
    const { added, superseded } = await importTree(db, under('moved', whole));
    expect([added[0].id.startsWith(report.task_id), added[0].status, superseded]).toEqual([true, 'completed', []]);
  });

  test.each([
    [
      'flat',
      {
        ...flat,
        ...under(`data/runs-judged/tone/${RUN}`, {
          'metrics.json': { ...stub, ...judged },
          'predictions.jsonl': judgedRows,
        }),
      },
    ],
    ['nested', nested],
  ])('a %s judge pass is a later scoring of its run', async (_, tree) => {
    const {
      reports: [measured, later],
    } = await imported(tree);
    expect(measured).toMatchObject({ scoring: '', judge: null });
    expect(measured.snapshot.goal).toBeUndefined();
    expect(later).toMatchObject({
      scoring: 'judged/tone',
      rescore_of: measured.task_id,
      started_at: '2026-03-05T12:00:00.000Z',
    });
    expect(later.coverage).toMatchObject([{ recorded: 1, primary_metric: 'judge_score' }]);
    expect(
      later.judge.panel.map(({ model, validated, scores }) => [model, validated, scores.map(({ id }) => id).sort()]),
    ).toEqual([
      ['owl-large', true, ['judge_owl', 'judge_score']],
      ['hawk-2', true, ['judge_hawk', 'judge_score']],
    ]);
  });

  test('a rescore marked as first is the measurement', async () => {
    const tree = without(nested, /tone/);
    tree[`data/runs/${RUN}/scores/aa@gold.notes/metrics.json`] = { ...scored, derived: { kind: 'reparse', from: RUN } };
    expect((await imported(tree)).report).toMatchObject({ scoring: '', rescore_of: null });
  });

  test('a rescore against a silver reference is its own scoring and revision', async () => {
    const record = { ...stub, ...scored, reference_tier: 'silver', derived: { kind: 'rescore', from: RUN } };
    const { reports, result } = await imported({
      ...flat,
      ...under(`data/runs-silver/${RUN}`, { 'metrics.json': record, 'predictions.jsonl': rows }),
    });
    expect(result.superseded).toEqual([]);
    expect(reports[1]).toMatchObject({
      scoring: 'silver',
      snapshot: { datasets: [{ revision: 'abababababab, silver' }] },
    });
  });

  test('a damaged record, or scores without their run, is an error that says so', async () => {
    const db = await testStore();
    const damaged = await importTree(db, { ...flat, [`data/runs/${RUN}/metrics.json`]: '{"adapter' });
    expect(damaged).toMatchObject({
      added: [],
      skipped: [{ failed: true, reason: expect.stringContaining('metrics.json') }],
    });
    const inner = await importPaths(db, [`${writeTree(nested)}/data/runs/${RUN}/scores`], { tz: 'UTC' });
    expect(inner.skipped).toMatchObject([{ failed: true, reason: expect.stringContaining("the run's whole folder") }]);
  });

  test('no secret is stored', async () => {
    const params = {
      api_key: 'MARKERkey',
      headers: { Tenant: 'MARKERheader' },
      base_url: 'https://me:MARKERurl@example.test',
    };
    const { db } = await imported({
      'metrics.json': {
        ...stub,
        ...scored,
        params,
        fingerprint: { settings: params, deployment: { declared: params } },
      },
      'predictions.jsonl': jsonLines([{ item_id: 'a', error: 'refused api_key=MARKERerror', _meta: params }]),
    });
    const stored = await storedText(db);
    expect(stored).not.toContain('MARKER');
    expect(stored).toContain('refused');
  });
});

const GOAL = `goal_id: short-notes
title: Short notes
success_criteria:
  primary: {measure: kept, direction: higher}
  axes:
    quality: {margin: 0.05}
    speed: {limit: 500}
    cost: {role: ignore}
    errors: {measure: slips, direction: lower, stat: p50, limit: 2}
  strategy: frugal
  tie_break: [cost, speed, errors, quality]
  min_items: 30
datasets:
  - {dataset_id: notes, notes: first, second}
  - {dataset_id: notes_dev, decides: false}
`;

describe('goals', () => {
  const documentOf = async (text) => (await readTree({ 'data/goals/notes.yaml': text })).events.at(-1).document;

  test('become definitions', async () => {
    expect(await documentOf(GOAL)).toEqual({
      metrics: { kept: { better: 'higher' }, slips: { better: 'lower' } },
      goals: {
        'short-notes': {
          ...{
            title: 'Short notes',
            datasets: ['notes'],
            decides: 'kept',
            strategy: 'frugal',
            margin: 0.05,
            min_items: 30,
          },
          weighs: { latency_ms: { stat: 'p95', limit: 500 }, cost_usd: false, slips: { stat: 'p50', limit: 2 } },
          tie_break: ['latency_ms', 'slips', 'kept'],
        },
      },
    });
    const { db } = await imported({ ...flat, 'data/goals/notes.yaml': GOAL });
    expect(await storedText(db)).toContain('Short notes');
  });

  test('may measure cost in their own way', async () => {
    const { goals } = await documentOf(
      GOAL.replace('{role: ignore}', '{measure: usd_per_min}').replace(/ {2}tie_break.*\n/, ''),
    );
    expect(goals['short-notes']).toMatchObject({
      weighs: { cost_usd: false, usd_per_min: {} },
      tie_break: ['usd_per_min', 'latency_ms'],
    });
  });

  test('are refused with the field that is wrong', async () => {
    await expect(documentOf(GOAL.replace('frugal', 'cheap'))).rejects.toThrow(/notes.yaml: goals.short-notes.strategy/);
  });
});

test('a damaged project is imported or refused', { timeout: FUZZ_TIMEOUT ?? 60_000 }, () =>
  fuzzFolder({ ...JSON.parse(JSON.stringify(nested)), 'data/goals/notes.yaml': GOAL }, 40),
);

describe('sameness', () => {
  const read = async (change, predictions = rows) => {
    const tree = { 'metrics.json': { ...stub, ...scored, ...change }, 'predictions.jsonl': predictions };
    return (await readTree(under(`data/runs/${RUN}`, tree))).tasks[0];
  };
  const deployed = (deployment) => ({ fingerprint: { deployment } });

  test.each([
    ['the model behind an alias', 'settings', (n) => deployed({ id: `birds/wren-${n}` })],
    ['the weights', 'settings', (n) => deployed({ weights: { digest: `d${n}` } })],
    ['the provider', 'settings', (n) => ({ params: { provider: `host${n}` } })],
    ['a parameter beside the settings', 'settings', (n) => ({ params: { k: n }, fingerprint: { settings: {} } })],
    ['the right answers', 'test', (n) => ({ fingerprint: { data: { references_sha256: `r${n}` } } })],
  ])('%s sets runs apart by their %s', async (_, field, change) => {
    const [a, b] = [await read(change(1)), await read(change(2))].map(({ record }) => record.runs[0]);
    expect(a[field]).not.toEqual(b[field]);
    expect({ ...a, [field]: null }).toEqual({ ...b, [field]: null });
  });

  test('a row gives its reasoning tokens and why it stopped', async () => {
    const row = { _meta: { finish_reason: 'length' }, item_id: 'a', reasoning_tokens: 40 };
    const { samples } = await read({}, jsonLines([row]));
    expect(samples).toMatchObject([{ scores: { tokens_reasoning: 40 }, tags: { stop_reason: 'max_tokens' } }]);
  });
});
