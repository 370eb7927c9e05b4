import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { importPaths } from '@/lib/services/writing/import/import';
import { jsonLines, readTree, writeTree } from '../../support/importing';
import { failuresOf, importTree, reportsOf, storedText, testStore } from '../../support/store';
import { CHOICES, choice, generation, results, run, STAMP, single } from './fixtures';

async function imported(tree) {
  const db = await testStore();
  const [report, ...others] = await reportsOf(db, tree);
  const figure = (name, subset = null) =>
    report.metrics.find((metric) => metric.id === `lm-evaluation-harness.${name}` && metric.subset === subset);
  return { db, report, others, figure, failures: (filter?) => failuresOf(db, report.report_id, filter) };
}

const firstSample = async (record, values = { 'acc,none': 1 }) =>
  (await readTree(run(single('t', values, 1), { t: [record] }))).tasks[0].samples[0];

describe('0.4.3 and later', () => {
  test('fills the report, and the failures agree with the value', async () => {
    const { report, figure, failures } = await imported(run());
    expect(report).toMatchObject({
      system: 'lab/wren-1b',
      status: 'completed',
      started_at: '2026-03-04T04:53:20.500Z',
      finished_at: '2026-03-04T04:54:20.500Z',
      snapshot: {
        model_revision: 'ab'.repeat(20),
        framework_version: '0.4.9',
        datasets: [{ name: 'birds', revision: 'r7', settings: { shots: 5, revision: 'abababab', dtype: 'float16' } }],
        prompt: { shots: 5, templates: { doc_to_text: 'Q: {{question}}\nA:' } },
        engine_args: { backend: 'hf', batch_size: 8 },
      },
      coverage: [{ total: 4, planned: 4, recorded: 4, limited: false }],
      notes: [],
    });
    expect(report.metrics.map(({ name }) => name)).toEqual(['acc', 'acc_norm']);
    expect(figure('acc')).toMatchObject({ value: 0.5, n: 4, usable: true, direction: 'higher', variant: null });
    expect(await failures()).toMatchObject([
      {
        item: '1',
        input: 'Q: bird 1\nA:',
        expected: 'a great crested grebe',
        output: 'owl',
        tags: { 'answer (acc_norm)': 'a great crested grebe' },
      },
      { item: '3', expected: 'owl', output: 'a great crested grebe' },
    ]);
  });

  test('pairs runs in one folder by their timestamps', async () => {
    const other = results({ model_name: 'lab/tern-2b', results: { birds: { 'acc,none': 1 } } });
    const right = CHOICES.map((record) => ({ ...record, acc: 1 }));
    const { report, others } = await imported({ ...run(), ...run(other, { birds: right }, '2026-03-05T00-00-00') });
    expect([report, ...others].map(({ system, metrics }) => [system, metrics[0].fraction])).toEqual([
      ['lab/wren-1b', [2, 4]],
      ['lab/tern-2b', [4, 4]],
    ]);
  });

  test('the folder, a copy of it and either file alone are the same report', async () => {
    const { db, report } = await imported(run());
    const copy = writeTree(run());
    for (const given of ['', ...Object.keys(run())]) {
      const result = await importPaths(db, [path.join(copy, given)], { tz: 'Asia/Shanghai' });
      expect(result).toMatchObject({ added: [], unchanged: [{ id: report.report_id }], skipped: [] });
    }
  });

  test('finds the samples of results under a chosen name, a changed name, and as .json', async () => {
    for (const name of [`mine_${STAMP}.json`, 'results.json']) {
      const { figure } = await imported({ [name]: results(), [`samples_birds_${STAMP}.json`]: CHOICES });
      expect(figure('acc').usable).toBe(true);
    }
  });

  test('samples that either of two results could own go to neither', async () => {
    const { tasks } = await readTree({
      'a.json': results(),
      'b.json': results({ date: 5 }),
      'samples_birds.jsonl': jsonLines(CHOICES),
    });
    expect(tasks.map(({ samples }) => samples.length)).toEqual([0, 0]);
  });

  test.each([
    ['named in each record', true],
    ['told by their order', false],
  ])('3 documents with 2 filters %s are two metrics with n 3', async (_, named) => {
    const verdicts = { strict: [1, 0, 0], loose: [1, 1, 0] };
    const records = Object.entries(verdicts).flatMap(([filter, scores]) =>
      scores.map((exact_match, id) =>
        generation(id, 'It is 7.', {
          exact_match,
          filtered_resps: [exact_match ? '7' : '[invalid]'],
          ...(named && { filter }),
        }),
      ),
    );
    const values = { 'exact_match,loose': 2 / 3, 'exact_match,strict': 1 / 3 };
    const config = { filter_list: [{ name: 'strict' }, { name: 'loose' }] };
    const { report, figure, failures } = await imported(run(single('sums', values, 3, config), { sums: records }));
    expect(report.coverage).toMatchObject([{ recorded: 3, samples: 3 }]);
    expect([figure('exact_match:strict').fraction, figure('exact_match:loose').fraction]).toEqual([
      [1, 3],
      [2, 3],
    ]);
    expect(await failures()).toMatchObject([
      { item: '1', output: 'It is 7.', tags: { 'answer (strict)': '[invalid]', 'answer (loose)': '7' } },
      { item: '2' },
    ]);

    const cut = await imported(run(single('sums', values, 3, config), { sums: records.slice(0, 4) }));
    expect(await cut.failures()).toMatchObject([
      { item: '1', input: 'Sum 1' },
      { item: '2', input: 'Sum 2' },
    ]);
    expect(cut.figure('exact_match:loose')).toMatchObject({ value: 2 / 3, usable: false });
  });

  test.each([
    ['absent', {}, 'No samples were found', 0],
    ['trimmed', { birds: CHOICES.slice(1, 3) }, 'birds (2 of 4)', 2],
    ['cut short', { birds: jsonLines(CHOICES).slice(0, -30) }, 'cut short in line 4', 3],
    ['a Git LFS pointer', { birds: 'version https://git-lfs.github.com/spec/v1\n' }, 'git lfs pull', 0],
    ['not JSON', { birds: 'oops\n' }, 'line 1', 0],
  ])(
    'samples that are %s are a note, and the value stands with the interval of its n',
    async (_, samples, note, recorded) => {
      const { report, figure } = await imported(run(results(), samples));
      expect(report.notes.join()).toContain(note);
      expect(report.coverage[0].recorded).toBe(recorded);
      expect(figure('acc')).toMatchObject({
        value: 0.5,
        n: 4,
        usable: false,
        ci: [expect.closeTo(0.15, 3), expect.closeTo(0.85, 3)],
      });
    },
  );

  test('a count overstated under --samples gives way when the records reproduce mean and standard error', async () => {
    const values = { 'acc,none': 0.5, 'acc_stderr,none': Math.sqrt(0.25 / 3) };
    const { report, figure } = await imported(run(single('birds', values, 900)));
    expect(report.coverage).toMatchObject([{ total: 900, planned: 4, limited: true }]);
    expect(figure('acc')).toMatchObject({ n: 4, usable: true });
  });

  test('bare NaN and Infinity are missing', async () => {
    const text = JSON.stringify(
      single('t', { 'acc,none': 0.5, 'mae,none': '@Infinity', 'f1,none': '@NaN' }, 2),
    ).replace(/"@(\w+)"/g, '$1');
    const { report } = await imported(run(text, {}));
    expect(Object.fromEntries(report.metrics.map(({ name, value }) => [name, value]))).toEqual({
      acc: 0.5,
      mae: null,
      f1: null,
    });
  });

  test('metrics over the whole set keep their value and say why no sample gives it', async () => {
    const values = { 'perplexity,none': 4.48, 'mcc,none': 0.3, 'ter,none': 41, 'inst_level_strict_acc,none': 0.75 };
    const metric_list = [
      { metric: 'ter', higher_is_better: true },
      { metric: 'inst_level_strict_acc', aggregation: 'def flatten(x): ...' },
    ];
    const records = [[true, true, true], [false]].map((inst_level_strict_acc, id) =>
      generation(id, 'x', { perplexity: -1.5, mcc: [0, 1], ter: ['a', 'b'], inst_level_strict_acc }),
    );
    const { report, figure } = await imported(run(single('t', values, 2, { metric_list }), { t: records }));
    for (const metric of report.metrics)
      expect(metric).toMatchObject({ value: values[`${metric.name},none`], ci: null });
    expect(figure('ter')).toMatchObject({ direction: 'lower', kind: 'overlap' });
    expect(figure('perplexity').note).toContain('over all documents at once (perplexity)');
    expect(figure('inst_level_strict_acc')).toMatchObject({
      aggregation: 'flatten',
      note: expect.stringContaining('instructions'),
    });
  });

  test('the placeholder of --predict_only is no score', async () => {
    const { report } = await imported(
      run(single('t', { 'bypass,none': 999 }, 1), { t: [generation(0, 'x', { bypass: null })] }),
    );
    expect(report).toMatchObject({
      metrics: [],
      coverage: [{ recorded: 1 }],
      notes: [expect.stringContaining('--predict_only')],
    });
  });
});

describe('groups', () => {
  const leaf = (acc) => ({ 'acc,none': acc });
  const document = (overall) =>
    results({
      results: {
        suite: { ' ': ' ' },
        fauna: leaf(overall),
        air: leaf(0.5),
        birds: leaf(0.5),
        sea_life: leaf(1),
        moss: leaf(0),
      },
      group_subtasks: { air: ['birds'], fauna: ['air', 'sea_life'], suite: ['fauna', 'moss'] },
      'n-shot': { fauna: 0, birds: 5, sea_life: 5 },
      'n-samples': {
        birds: { original: 4, effective: 4 },
        sea_life: { original: 9, effective: 1 },
        moss: { original: 1, effective: 1 },
      },
    });
  const samples = { birds: CHOICES, sea_life: [CHOICES[1]] };

  test('a scored group is one dataset with nested subsets, and one without a score gives way', async () => {
    const { report, figure } = await imported(run(document(0.6), samples));
    expect(report.coverage).toMatchObject([
      { dataset: 'fauna', total: 13, planned: 5, recorded: 5, limited: true },
      { dataset: 'moss', recorded: 0 },
    ]);
    expect(figure('acc')).toMatchObject({ dataset: 'fauna', value: 0.6, n: 5, usable: true });
    expect(figure('acc', 'birds')).toMatchObject({ parent_subset: 'air', n: 4 });
    expect(report.snapshot.datasets[0].settings.shots).toBe(5);
    expect(report.notes).toEqual(['No samples were found for moss.']);
  });

  test('an unweighted group says so', async () => {
    const { figure } = await imported(run(document(0.75), samples));
    expect(figure('acc')).toMatchObject({
      value: 0.75,
      usable: false,
      note: expect.stringContaining('not weighted by size'),
    });
  });

  test('the counts that 0.4.12 puts among the metrics are no metrics', async () => {
    const counted = { name: 'x', sample_len: 4, sample_count: { 'acc,none': 4 }, 'acc,none': 0.5 };
    const { report } = await imported(
      run(results({ results: { all: counted, birds: counted }, group_subtasks: { all: ['birds'] } })),
    );
    expect(report.metrics.map(({ name, subset, n }) => [name, subset, n])).toEqual([
      ['acc', null, 4],
      ['acc', 'birds', 4],
    ]);
  });
});

describe('earlier versions and dumps', () => {
  test('0.4.0: groups by indentation, and samples in an array named after the arguments', async () => {
    const { report, figure } = await imported({
      'results.json': {
        results: { fauna: { 'acc,none': 0.5, alias: 'fauna' }, birds: { 'acc,none': 0.5, alias: ' - birds' } },
        groups: { fauna: { 'acc,none': 0.5 } },
        config: { model: 'hf', model_args: 'pretrained=lab/wren-1b' },
      },
      'pretrained__lab__wren-1b_birds.jsonl': CHOICES,
      'pretrained__lab__other_birds.jsonl': CHOICES.slice(0, 1),
    });
    expect(report).toMatchObject({ system: 'lab/wren-1b', coverage: [{ dataset: 'fauna', total: null, recorded: 4 }] });
    expect(figure('acc', 'birds')).toMatchObject({ value: 0.5, n: 4 });
  });

  const early = (num_fewshot, acc = 0.5) => ({
    results: { birds: { acc, acc_stderr: 0.5, ppl: 12 } },
    versions: { birds: 0 },
    config: { model: 'hf-causal', model_args: 'pretrained=lab/wren-1b', num_fewshot },
  });

  test('0.3: keys without filters, and its write-out file', async () => {
    const written = [0, 1].map((doc_id) => ({
      ...{ doc_id, prompt_0: 'Bird? A: an owl', prompt_1: 'Bird? A: a tern', logit_0: -1, logit_1: -2 },
      ...{ truth: doc_id, acc: doc_id ? '0.0' : '1.0', ppl: '-2.5' },
    }));
    const { report, figure, failures } = await imported({ wren: early(0), 'birds_write_out_info.json': written });
    expect(report.metrics.map(({ name }) => name)).toEqual(['acc', 'ppl']);
    expect(figure('acc')).toMatchObject({ n: 2, usable: true });
    expect(await failures()).toMatchObject([
      { item: 'shuffled-1', input: 'Bird? A:', expected: 'a tern', output: 'an owl' },
    ]);
  });

  test('0.3: other shots are another run, and the same run with new figures is a correction', async () => {
    const db = await testStore();
    expect(await importTree(db, { 'a.json': early(0), 'b.json': early(5) })).toMatchObject({
      added: [{}, {}],
      superseded: [],
    });
    expect(await importTree(db, { 'a.json': early(0, 0.6) })).toMatchObject({ added: [{}], superseded: [{}] });
  });

  test('a dump of the Python API has its samples inside, and an adapter names the system', async () => {
    const config = { model: 'hf', model_args: { pretrained: 'lab/wren-1b', peft: 'lab/wren-lora' } };
    const { report, figure } = await imported({
      'dump.json': results({ model_name: undefined, samples: { birds: CHOICES }, config }),
    });
    expect(report).toMatchObject({
      system: 'lab/wren-lora',
      snapshot: { datasets: [{ settings: { pretrained: 'lab/wren-1b' } }] },
    });
    expect(figure('acc').usable).toBe(true);
  });
});

describe('texts', () => {
  test('a chat prompt becomes turns', async () => {
    const turns = [{ role: 'user', content: 'Hello' }];
    const sample = await firstSample(
      generation(0, 'Hi', { arguments: { gen_args_0: { arg_0: [JSON.stringify(turns)], arg_1: {} } } }),
    );
    expect(sample).toMatchObject({ input: turns, expected: '7', output: 'Hi' });
  });

  test('options that differ in their beginning fill a gap', async () => {
    const requests = [
      ['Then the owl', ' slept.'],
      ['Then the tern', ' slept.'],
    ];
    const sample = await firstSample({ ...choice(0, [-1, -2], ' slept.', { acc: 0 }), arguments: requests });
    expect(sample).toMatchObject({ input: 'Then the ___ slept.', expected: 'tern', output: 'owl' });
  });

  test('the score tells an option that is a number from an index', async () => {
    const record = {
      ...choice(0, [-1, -2], 1, { acc: 1 }),
      arguments: [
        ['Q', ' 1'],
        ['Q', ' 2'],
      ],
    };
    expect(await firstSample(record)).toMatchObject({ expected: '1', output: '1' });
    expect(await firstSample({ ...record, acc: 0 })).toMatchObject({ expected: '2', output: '1' });
  });
});

describe('arms', () => {
  const settingsOf = async (overrides) => (await readTree(run(results(overrides)))).tasks[0].record.runs[0].settings;
  const withArgs = (more, config = {}) => ({
    config: { ...results().config, model_args: `${results().config.model_args},${more}`, ...config },
  });

  test('how a run is carried out makes no new arm', async () => {
    const other = withArgs('num_concurrent=9,api_key=k,parallelize=True', { batch_size: 1, device: 'cpu', limit: 2 });
    expect(await settingsOf(other)).toEqual(await settingsOf({}));
  });

  test.each([
    ['load_in_4bit', withArgs('load_in_4bit=True')],
    ['temperature', withArgs('', { gen_kwargs: 'temperature=0.7' })],
    ['shots', { 'n-shot': { birds: 0 } }],
    ['prompt', { configs: { birds: { doc_to_text: 'Other {{question}}' } } }],
    ['task_version', { versions: { birds: 2 } }],
    ['chat_template', { chat_template: '{{messages}}' }],
  ])('%s makes one', async (key, overrides) => {
    expect((await settingsOf(overrides))[key]).not.toEqual((await settingsOf({}))[key]);
  });

  test('results that name no model are never pooled, and take a given name', async () => {
    const unnamed = (acc) =>
      results({ model_name: 'x7k2m9qa', config: { model: 'gguf' }, results: { birds: { 'acc,none': acc } } });
    const { tasks } = await readTree({ 'a.json': unnamed(0.1), 'b.json': unnamed(0.2) });
    expect(new Set(tasks.map(({ record }) => record.system)).size).toBe(2);
    expect(tasks[0].record).toMatchObject({
      system: expect.stringMatching(/^gguf /),
      notes: [expect.stringContaining('--system'), expect.any(String)],
    });
    expect((await readTree({ 'a.json': unnamed(0.1) }, { system: 'mine' })).tasks[0].record.system).toBe('mine');
  });
});

test('a damaged results file fails alone, and files of other kinds are skipped', async () => {
  const result = await importTree(await testStore(), {
    ...run(),
    [`cut/results_${STAMP}.json`]: JSON.stringify(results()).slice(0, 200),
    [`empty/results_${STAMP}.json`]: '',
    [`lighteval/results_${STAMP}.json`]: { config_general: {}, results: { all: { acc_stderr: 0 } }, versions: {} },
    [`lone/samples_birds_${STAMP}.jsonl`]: jsonLines(CHOICES),
  });
  expect(result).toMatchObject({ ok: false, added: [{ system: 'lab/wren-1b' }] });
  expect(result.skipped.map(({ name, failed }) => [path.basename(path.dirname(name)), failed]).sort()).toEqual([
    ['cut', true],
    ['empty', true],
    ['lighteval', true],
    ['lone', false],
  ]);
});

test('no secret is stored or printed', async () => {
  const db = await testStore();
  const text =
    'model=m,api_key=MARKER1,token=MARKER2,auth_token=MARKER3,base_url=https://u:MARKER4@host/v1?key=MARKER5';
  const object = { model: 'm', api_key: 'MARKER6', header: { 'X-Team': 'MARKER7' } };
  const withArgs = (model_args, date) =>
    results({
      date,
      config: { model: 'local-completions', model_args },
      configs: { birds: { metadata: object, dataset_kwargs: { token: 'MARKER8' } } },
    });
  const result = await importTree(db, {
    'a/results.json': withArgs(`${text},header={"A":"MARKER9","B":"MARKER10"}`, 1),
    'b/results.json': withArgs(object, 2),
    'c/results.json': withArgs('model=m,api_key=MARKER11', 3),
    'c/model__m,api_key__MARKER11_birds.jsonl': JSON.stringify(CHOICES).slice(0, -9),
    'd/model__m,api_key__MARKER12_birds.jsonl': CHOICES,
  });
  expect(result).toMatchObject({ added: [{}, {}, {}], notes: [expect.stringContaining('ends too early')] });
  expect((await storedText(db)) + JSON.stringify(result)).not.toMatch(/MARKER\d+/);
});

test.each([
  [{ test_split: 'validation' }, 2],
  [{ filter_list: [{ name: 'none', filter: [{ regex_pattern: '\\d+' }] }] }, 2],
  [{ keyword_replace: 'brand' }, 2],
  [{ process_docs: '<function shuffle at 0x7f02>', task_alias: 'fowl', metadata: { pretrained: 'm' } }, 1],
])('with %j in the task, two undated runs are %i', async (changed, runs) => {
  const config = { test_split: 'test', process_docs: '<function shuffle at 0x7f01>' };
  const undated = (acc, own) => ({ ...single('birds', { 'acc,none': acc }, 4, own), date: undefined });
  const tree = { 'a.json': undated(0.5, config), 'b.json': undated(0.75, { ...config, ...changed }) };
  const { added, superseded } = await importTree(await testStore(), tree);
  expect(added.length - superseded.length).toBe(runs);
});
