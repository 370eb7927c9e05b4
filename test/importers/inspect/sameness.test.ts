import { expect, test } from 'vitest';
import { readTree } from '../../support/importing';
import { reportsOf, testStore } from '../../support/store';
import { log, sample, score } from './fixtures';

const read = async (document) => (await readTree({ 'a.json': document })).tasks[0];
const spec = (given) => ({ spec: given });
const config = (given) => spec({ config: given });
const solver = (params) => ({ plan: { steps: [{ solver: 'react', params }] } });
const browser = (params) => solver({ tools: [{ type: 'tool', name: 'browse', params }] });

async function differences(...changes) {
  const [a, b] = await Promise.all(changes.map(async (change) => (await read(log(change))).record));
  const differ = (pick) => JSON.stringify(pick(a)) !== JSON.stringify(pick(b));
  return {
    arm: differ(({ runs }) => runs[0].settings),
    test: differ(({ runs }) => runs[0].test),
    shown: differ(({ snapshot, runs }) => [snapshot, runs[0].test]),
  };
}

test.each([
  ['a turn limit', (n) => config({ turn_limit: n })],
  ['an option that is not known', (n) => config({ patience: n })],
  ['an approval policy', (n) => config({ approval: { approvers: [{ name: `rule${n}`, tools: '*' }] } })],
  ['a model role', (n) => spec({ model_roles: { critic: { model: `lab/critic-${n}` } } })],
  ["a role's temperature", (n) => spec({ model_roles: { user: { model: 'lab/u', config: { temperature: n } } } })],
  ['an extra request argument', (n) => spec({ model_generate_config: { extra_body: { min_p: n } } })],
  ["an agent's attempts", (n) => solver({ attempts: n })],
  ["a tool's timeout", (n) => browser({ timeout: n })],
  ['a finishing step', (n) => ({ plan: { steps: [], finish: { solver: `tidy${n}` } } })],
  ['a sandbox', (n) => spec({ sandbox: { type: 'docker', config: `compose${n}.yaml` } })],
  ["a task's argument", (n) => spec({ task_args: { fewshot: n } })],
  ['metadata', (n) => spec({ metadata: { retriever: `v${n}` } })],
  ['a name given twice', (n) => spec({ task_args: { top_p: 1 }, model_generate_config: { top_p: n } })],
])('%s makes another arm, and the snapshot shows it', async (_, change) => {
  expect(await differences(change(1), change(2))).toEqual({ arm: true, test: false, shown: true });
});

test.each([
  ['a split', (n) => spec({ task_args: { split: `part${n}` } })],
  ['a file', (n) => spec({ dataset: { location: `data/birds${n}.jsonl` } })],
  ['a range', (n) => config({ limit: [10 * n, 10 * n + 4] })],
  ["the task's version", (n) => spec({ task_version: n })],
  ["a scorer's option", (n) => ({ scores: [score('match', { accuracy: 1 }, { params: { tolerance: n } })] })],
  ["a metric's option", (n) => ({ scores: [score('match', { top: { value: 1, params: { k: n } } })] })],
  ["a grader's temperature", (n) => spec({ model_roles: { grader: { model: 'lab/g', config: { temperature: n } } } })],
  ['the best of several epochs', (n) => config({ epochs: 2 * n, epochs_reducer: ['max'] })],
])('%s makes another test', async (_, change) => {
  expect(await differences(change(1), change(2))).toEqual({ arm: false, test: true, shown: true });
});

test.each([
  ['how it was run', (n) => config({ limit: n, epochs: n, sample_shuffle: n, max_tasks: n, log_realtime: n === 1 })],
  ['a seed', (n) => spec({ task_args: { seed: n }, model_generate_config: { seed: n, max_connections: n } })],
  ['a commit and an address', (n) => spec({ revision: { commit: `c${n}` }, model_base_url: `http://host${n}` })],
  ["a tool's session", (n) => browser({ instance: `session${n}` })],
  ["an object's address", (n) => solver({ on_continue: `<function nudge at 0x7f0${n}>` })],
])('runs that differ in %s are repeats', async (_, change) => {
  expect(await differences(change(1), change(2))).toMatchObject({ arm: false, test: false });
});

test('a question is the same under another id, prompt or order of options', async () => {
  const asked = (id, input, choices, target) => sample(id, 'C', { input, choices, target });
  const chat = [
    { role: 'system', content: 'Think.' },
    { role: 'user', content: [{ type: 'text', text: 'Which hoots?' }] },
  ];
  const pictured = (image) => [{ role: 'user', content: [{ type: 'image', image }] }];
  const samples = [
    asked(1, 'Which hoots?', ['owl', 'tern'], 'A'),
    asked(2, chat, ['tern', 'owl'], 'B'),
    asked(3, 'Which dives?', ['owl', 'tern'], 'A'),
    asked(4, pictured('data:AAAA'), ['owl', 'tern'], 'A'),
    asked(5, pictured('data:BBBB'), ['owl', 'tern'], 'A'),
  ];
  const questions = (await read(log({ samples }))).samples.map(({ question }) => question);
  expect(questions.map((question) => questions.indexOf(question))).toEqual([0, 0, 2, 3, 4]);
});

test('ids that were given after a shuffle are unstable', async () => {
  const unstable = async (shuffled, sample_ids) =>
    (await read(log(spec({ dataset: { shuffled, sample_ids } })))).record.runs[0].unstable_ids;
  expect(await unstable(true, [1, 2, 3, 4])).toBe(true);
  expect(await unstable(true, [3, 1, 4, 2])).toBe(false);
  expect(await unstable(false, [1, 2, 3, 4])).toBe(false);
});

test('samples that share an id are items of their own, in every epoch', async () => {
  const samples = [1, 2].flatMap((epoch) => ['C', 'I'].map((value) => sample('a', value, { epoch, input: value })));
  const document = log({ samples, scores: [score('match', { accuracy: 0.5 })] });
  const [report] = await reportsOf(await testStore(), { 'a.json': document });
  expect(report.metrics.find(({ name }) => name === 'accuracy')).toMatchObject({ value: 0.5, n: 2, usable: true });
  expect(report.notes).toEqual([expect.stringContaining('share an id (a)')]);
});
