import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { jsonLines } from '../support/importing';
import { importTree, storedText, testStore } from '../support/store';
import * as deepeval from './deepeval/fixture';
import * as evalScope from './evalscope/fixture';
import * as harbor from './harbor/fixture';
import * as inspect from './inspect/fixtures';
import * as harness from './lm-evaluation-harness/fixtures';
import * as openCompass from './opencompass/fixture';
import * as promptfoo from './promptfoo/fixtures';
import * as sweBench from './swe-bench/fixture';
import * as terminalBench from './terminal-bench/fixture';

const URL = 'https://one:MARKER@api.example/v1?key=MARKER';
const ERROR = `401 at ${URL}: Incorrect API key provided: MARKER_1. File "/home/MARKER/run.py"`;
const ARGUMENTS = `api_key=MARKER,token=MARKER,groq_key=MARKER,base_url=${URL},header={"X-Team": "MARKER"}`;
const SETTINGS = {
  api_key: 'MARKER',
  key: ['MARKER', 'MARKER'],
  secretkey: 'MARKER',
  deepseek_key: 'MARKER',
  aws_session_token: 'MARKER',
  base_url: URL,
  extra_headers: { 'X-Team': 'MARKER' },
  extra_body: { auth: { user: 'MARKER' } },
  adapter: '/home/MARKER/lora',
};

const TREES = {
  'lm-evaluation-harness': harness.run(
    harness.results({
      config: { model: 'api', model_args: `model=lab/wren-1b,${ARGUMENTS}`, gen_kwargs: SETTINGS },
      configs: { birds: { metadata: SETTINGS, dataset_path: '/home/MARKER/birds', generation_kwargs: SETTINGS } },
    }),
  ),
  'lm-evaluation-harness 0.4.0': {
    'results.json': harness.results({ config: { model_args: 'model=m,api_key=MARKER' }, model_name: undefined }),
    'model__m,api_key__MARKER_birds.jsonl': '[{"doc_id": 0, "doc": {}, ',
    'other/model__m,key__MARKER_birds.jsonl': harness.CHOICES,
  },
  inspect: {
    'a.eval': inspect.evalLog(
      inspect.log({
        spec: { model_args: SETTINGS, model_base_url: URL, task_args: SETTINGS, revision: { origin: URL } },
        plan: { steps: [{ solver: 'agent', params: { ...SETTINGS, adapter: null } }], config: SETTINGS },
        scores: [inspect.score('match', { accuracy: 1 }, { params: { model: { model: 'judge', args: SETTINGS } } })],
        error: { message: ERROR },
        samples: [inspect.sample(1, 'C', { error: { message: ERROR }, metadata: { api_key: 'MARKER', url: URL } })],
      }),
    ),
  },
  promptfoo: {
    'eval.json': promptfoo.exported({
      prompts: [promptfoo.column('terse', {}, URL)],
      results: [promptfoo.result(0, 0, false, { ...promptfoo.ERRORED, error: ERROR, provider: { id: URL } })],
      config: { providers: [{ id: URL, config: SETTINGS }], env: SETTINGS, tags: { token: 'MARKER' } },
    }),
  },
  opencompass: {
    ...openCompass.wholeRun,
    ...openCompass.config({
      lark_bot_url: 'MARKER',
      models: [openCompass.model('wren', { ...SETTINGS, path: '/home/MARKER/wren', model_kwargs: SETTINGS })],
      datasets: [openCompass.dataset('quiz', { eval_cfg: { evaluator: { judge_cfg: { path: 'j', ...SETTINGS } } } })],
    }),
  },
  evalscope: {
    ...evalScope.wholeRun,
    ...evalScope.config({
      ...{ api_key: 'MARKER', api_url: URL },
      ...{ model_args: SETTINGS, generation_config: SETTINGS, judge_model_args: SETTINGS },
    }),
    ...evalScope.rows('predictions', [{ ...evalScope.prediction(0, { error: ERROR }), model_spec: SETTINGS }]),
  },
  deepeval: {
    'run.json': deepeval.testRun([deepeval.testCase(0, [{ score: null, error: ERROR }], { metadata: { url: URL } })], {
      hyperparameters: { model: 'wren', ...SETTINGS },
    }),
  },
  'swe-bench': { ...sweBench.run(), [`${sweBench.LOGS}/acme__tern-4/run_instance.log`]: ERROR },
  'terminal-bench': {
    ...terminalBench.run({ agent_kwargs: SETTINGS, username: 'MARKER' }),
    'fix/fix.2-of-2.r1/panes/post-test.txt': ERROR,
  },
  harbor: harbor.job([
    harbor.trial('fix', null, {
      config: { agent: { kwargs: SETTINGS, env: { OPENAI_API_KEY: 'MARKER' } }, verifier: { env: SETTINGS } },
      exception_info: { exception_type: 'ApiError', exception_message: ERROR },
    }),
  ]),
  table: {
    'rows.jsonl': jsonLines([{ system: URL, dataset: 'd', item: 1, correct: 1, error: ERROR, api_key: 'MARKER' }]),
    'summary.csv': `model,dataset,accuracy,api_key,endpoint\nm,d,0.5,MARKER,${URL}\n`,
    'bad.csv': 'model,dataset,item,correct\nm,e,1,1\nm,e,2,api_key=MARKER\n',
  },
};

test.each(Object.entries(TREES))(
  '%s leaves no secret in the store, a message, a report or an export',
  async (_, tree) => {
    const db = await testStore();
    const result = await importTree(db, tree);
    expect(result.added).not.toEqual([]);
    const shown = [JSON.stringify(result), await storedText(db)];
    for (const { id } of result.added) shown.push(JSON.stringify(await getReport(db, id)));
    await exportStore(db, [], async (lines) => {
      for await (const line of lines) shown.push(line);
    });
    expect(shown.join('\n').match(/.{0,60}MARKER/g)).toBeNull();
  },
);

test('arms that differ in a name like a secret, or in a home folder, stay apart; a new key makes no arm', async () => {
  const armsOf = async (...variants) => {
    const db = await testStore();
    const logs = variants.map((task_args, at) => [
      `${at}.json`,
      inspect.log({ spec: { task_id: `T${at}`, task_args } }),
    ]);
    const { added } = await importTree(db, Object.fromEntries(logs));
    expect(added).toHaveLength(2);
    return new Set((await db.all(sql`select arm_key from runs`)).map((row) => row.arm_key)).size;
  };
  expect(await armsOf({ input_key: 'question' }, { input_key: 'hint' })).toBe(2);
  expect(await armsOf({ secret_word: 'owl' }, { secret_word: 'tern' })).toBe(2);
  expect(await armsOf({ lora: '/home/one/a' }, { lora: '/home/two/a' })).toBe(2);
  expect(await armsOf({ groq_key: 'x7Kq2mP9' }, { groq_key: 'r4Tz8wL1' })).toBe(1);
});
