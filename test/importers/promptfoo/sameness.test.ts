import { expect, test } from 'vitest';
import { readTree } from '../../support/importing';
import { reportsOf, testStore } from '../../support/store';
import { column, exported, result, TESTS } from './fixtures';

const evalOf = (tests, config = {}, more = (_) => ({})) =>
  exported({
    results: tests.map((testCase, at) => result(0, at, true, { testCase, ...more(at) })),
    prompts: [column('terse')],
    config: { tests, ...config },
  });
const read = async (document) => (await readTree({ 'eval.json': document })).tasks[0];
const everyTest = (change, config?) =>
  evalOf(
    TESTS.map((own) => ({ ...own, ...change })),
    config,
  );
const firstTest = (change) => evalOf([{ ...TESTS[0], ...change }, ...TESTS.slice(1)]);
const provider = (options) => evalOf(TESTS, { providers: [{ id: 'lab:wren-1b', ...options }] });
const inSet = (assertion) =>
  everyTest({ assert: [{ type: 'assert-set', assert: [{ type: 'similar', ...assertion }] }] });

async function differences(...documents) {
  const [a, b] = await Promise.all(documents.map(async (document) => (await read(document)).record));
  const differ = (pick) => JSON.stringify(pick(a)) !== JSON.stringify(pick(b));
  return {
    arm: differ(({ runs }) => runs[0].settings),
    test: differ(({ runs }) => [runs[0].revision, runs[0].test]),
    shown: differ(({ snapshot, runs }) => [snapshot, runs[0].revision]),
  };
}

test.each([
  ['a prefix', (n) => everyTest({ options: { prefix: `Hint ${n}. ` } })],
  ["one test's suffix", (n) => firstTest({ options: { suffix: `Hint ${n}.` } })],
  ['an option that is not known', (n) => everyTest({ options: { top_k: n } })],
  ['a transform of the variables', (n) => everyTest({ options: { transformVars: `file://v${n}.js` } })],
  ["a provider's transform", (n) => provider({ transform: `output.slice(${n})` })],
  ['an extra request argument', (n) => provider({ config: { passthrough: { min_p: n } } })],
  ['a temperature in the environment', (n) => evalOf(TESTS, { env: { OPENAI_TEMPERATURE: n } })],
  ['a hook', (n) => evalOf(TESTS, { extensions: [`file://hook${n}.js:run`] })],
  [
    'a variable that all tests share',
    (n) =>
      evalOf(
        TESTS.map((own) => ({ ...own, vars: { ...own.vars, tone: n } })),
        { defaultTest: { vars: { tone: n } } },
      ),
  ],
])('%s makes another arm, and the snapshot shows it', async (_, change) => {
  expect(await differences(change(1), change(2))).toEqual({ arm: true, test: false, shown: true });
});

test.each([
  ["a test's threshold", (n) => firstTest({ threshold: n / 4 })],
  ["an assertion's weight", (n) => everyTest({ assert: [{ type: 'equals', value: 'owl', weight: n }] })],
  ['a threshold within a set', (n) => inSet({ value: 'owl', threshold: n / 4 })],
  ['a value within a set', (n) => inSet({ value: `owl ${n}` })],
  ['an embedding model', (n) => inSet({ value: 'owl', provider: `lab:embed-${n}` })],
  ['a rubric prompt', (n) => everyTest({ options: { rubricPrompt: `Grade ${n}` } })],
  ['a transform before the assertions', (n) => everyTest({ options: { transform: `output.slice(${n})` } })],
  ['a scoring function', (n) => everyTest({ assertScoringFunction: `file://score${n}.js` })],
  ['a simulated user', (n) => everyTest({ provider: { id: 'promptfoo:simulated-user', config: { maxTurns: n } } })],
])('%s makes another test', async (_, change) => {
  expect(await differences(change(1), change(2))).toEqual({ arm: false, test: true, shown: true });
});

test.each([
  ['a delay, a seed and a folder', (n) => provider({ delay: n, config: { seed: n, basePath: `/evals/${n}` } })],
  ['running serially', (n) => everyTest({ options: { runSerially: n === 1, prefix: n === 1 ? '' : undefined } })],
  ['the order of the tests', (n) => evalOf(n === 1 ? TESTS : TESTS.toReversed())],
])('evals that differ in %s are repeats', async (_, change) => {
  expect(await differences(change(1), change(2))).toMatchObject({ arm: false, test: false });
});

test('a test is the same question wherever it stands', async () => {
  const questionsOf = async (tests) => (await read(evalOf(tests))).samples.map(({ question }) => question);
  const questions = await questionsOf(TESTS);
  expect(new Set(questions).size).toBe(3);
  expect(await questionsOf(TESTS.toReversed())).toEqual(questions.toReversed());
});

test("a test's own repeats are attempts at one item", async () => {
  const thrice = { ...TESTS[0], options: { repeat: 3 } };
  const { samples } = await read(evalOf([thrice, thrice, thrice, TESTS[1]], { tests: [thrice, TESTS[1]] }));
  expect(samples.map(({ item, repeat }) => `${item}.${repeat}`)).toEqual(['0.0', '0.1', '0.2', '1.0']);
});

test("a test's own provider gets the credit for its answer", async () => {
  const reports = await reportsOf(await testStore(), { 'eval.json': firstTest({ provider: 'lab:tern-2b' }) });
  expect(reports).toMatchObject([
    { system: 'lab:wren-1b / terse', coverage: [{ total: 3, planned: 2, recorded: 2 }] },
    { system: 'lab:tern-2b / terse', coverage: [{ total: 3, planned: 1, recorded: 1 }] },
  ]);
});

test.each([
  ['summed', 1, undefined],
  ['averaged', 0.5, { correct: 2 }],
])('assertions that share a name score their mean where promptfoo %s them', async (_, correct, namedScoreWeights) => {
  const componentResults = [1, 0].map((score) => ({ score, assertion: { type: 'equals', metric: 'correct' } }));
  const more = () => ({ namedScores: { correct }, gradingResult: { componentResults, namedScoreWeights } });
  expect((await read(evalOf([TESTS[0]], {}, more))).samples[0].scores['promptfoo.correct']).toBe(0.5);
});

test("a response gives its conversation, reasoning and reason for stopping, and a judge's reason is whole", async () => {
  const reason = 'Step by step.\n'.repeat(200);
  const messages = ['user', 'assistant', 'user', 'assistant'].map((role, at) => ({ role, content: `Line ${at}` }));
  const more = () => ({
    response: {
      output: 'The whole transcript',
      metadata: { messages },
      finishReason: 'length',
      tokenUsage: { prompt: 10, completion: 2, total: 52, completionDetails: { reasoning: 40 } },
    },
    gradingResult: { componentResults: [{ score: 1, reason, assertion: { type: 'llm-rubric', value: 'Is kind' } }] },
  });
  expect((await read(evalOf([TESTS[0]], {}, more))).samples[0]).toMatchObject({
    output: 'Line 3',
    turns: messages.slice(1),
    scores: { turns: 2, tokens_in: 10, tokens_out: 42, tokens_reasoning: 40 },
    tags: { stop_reason: 'max_tokens' },
    explanations: { 'promptfoo.llm-rubric': reason },
  });
});
