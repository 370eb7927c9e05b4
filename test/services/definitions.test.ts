import { expect, test } from 'vitest';
import {
  applyDefinitions,
  deleteDefinition,
  exportDefinitions,
  putDefinition,
} from '@/lib/services/upkeep/definitions/apply';
import { definitionsYaml, parseDefinitions } from '@/lib/services/upkeep/definitions/yaml';
import { addTask, scored, testStore } from '../support/store';

const YAML = `metrics:
  correct: { description: "Right: yes or no # really", better: higher }
  "007": { description: "true", fails_below: 0.2 }
goals:
  topics:
    datasets: [news_200]
    decides: corect
    weighs:
      latency_ms: { stat: p95, limit: 2000 }
      cost_usd: false
    baseline: small-v1
gates:
  release:
    require:
      - { dataset: news, metric: correct, at_least: 0.85 }
`;

test('exported YAML applies back unchanged', async () => {
  const db = await testStore();
  expect((await applyDefinitions(db, parseDefinitions(YAML, 'a.yaml'))).added).toHaveLength(4);
  const exported = parseDefinitions(definitionsYaml(await exportDefinitions(db)), 'b.yaml');
  expect(exported).toEqual(parseDefinitions(YAML, 'a.yaml'));
  expect(await applyDefinitions(db, exported)).toMatchObject({ added: [], superseded: [] });
});

test('names without results get a note with the nearest name', async () => {
  const db = await testStore();
  await addTask(db, { samples: scored({ correct: [1], latency_ms: [5] }) });
  const { notes } = await applyDefinitions(db, parseDefinitions(YAML, 'a.yaml'));
  expect(notes).toContain('goals.topics: the dataset "news_200" has no results yet. The nearest name is "news".');
  expect(notes).toContain('goals.topics: the metric "corect" has no results yet. The nearest name is "correct".');
  expect(notes.join()).not.toContain('gates.release');
});

test('one name stands for a list of it, a stat for its axis, and a number where a name belongs for its text', () => {
  const { goals, gates } = parseDefinitions(
    `goals:
  007: { datasets: 2024, decides: f1, weighs: { latency_ms: p50 }, tie_break: latency_ms, baseline: 1.10, margin: 1 }
  listed: { datasets: [1e3], decides: f1, weighs: [wer] }
gates:
  release: { require: [{ dataset: news, metric: f1, no_worse_than: 0042, margin: 0 }] }`,
    'a.yaml',
  );
  expect(goals).toEqual({
    '007': {
      ...{ datasets: ['2024'], decides: 'f1', weighs: { latency_ms: { stat: 'p50' } } },
      ...{ tie_break: ['latency_ms'], baseline: '1.10', margin: 1 },
    },
    listed: { datasets: ['1e3'], decides: 'f1', weighs: { wer: true } },
  });
  expect(gates.release.require[0]).toMatchObject({ no_worse_than: '0042', margin: 0 });
});

test('a misspelt tie-break gets a note', async () => {
  const db = await testStore();
  await addTask(db, { samples: scored({ correct: [1], cost_usd: [5] }) });
  const goals = { g: { datasets: 'news', decides: 'correct', tie_break: 'cost' } };
  expect((await applyDefinitions(db, { goals })).notes).toEqual([
    'goals.g: the metric "cost" has no results yet. The nearest name is "cost_usd".',
  ]);
});

test.each([
  [YAML.replace('cost_usd: false', 'cost_usd: 3'), /line 10: goals\.topics\.weighs\.cost_usd: expected .*limit/],
  [YAML.replace('    decides: corect\n', ''), /goals\.topics\.decides: is missing/],
  [YAML.replace('better: higher', 'better: up'), /a\.yaml, line 2: metrics\.correct\.better/],
  [YAML.replace('baseline:', 'basline:'), /a\.yaml, line 11: goals\.topics: .*basline/],
  [YAML.replace('stat: p95', 'stat: p42'), /a\.yaml, line 9: goals\.topics\.weighs\.latency_ms\.stat: .*p95/],
  [YAML.replace('at_least: 0.85', 'no_worse_than: old'), /a\.yaml, line 15: .*margin/],
  [YAML.replace('"007"', 'correct'), /a\.yaml, line 3: correct is given twice/],
  ['metrics: [', /a\.yaml, line 1: not valid YAML/],
  [`metrics: ${'['.repeat(50_000)}`, /a\.yaml.*not valid YAML/],
  ['', /a\.yaml: it is empty/],
])('bad definitions name the place and cause (%#)', (text, message) => {
  expect(() => parseDefinitions(text, 'a.yaml')).toThrow(message);
});

const plain = { datasets: ['news'], decides: 'correct' };

test.each([
  [{ metrics: { m: { fails_below: 3, fails_above: 2 } } }, /metrics\.m\.fails_below: .*every sample would fail/],
  [{ gates: { g: { require: [{ dataset: 'd', metric: 'm', at_least: 2, at_most: 1 }] } } }, /no value is at least 2/],
  [{ goals: { ' ': plain } }, /the id is blank/],
  [{ goals: { '..': plain } }, /the id cannot be "\.\."/],
  [{ goals: { g: { ...plain, margin: -1 } } }, /margin: must be at least 0$/],
  [{ goals: { g: { ...plain, min_coverage: 2 } } }, /min_coverage: must be at most 1$/],
  [{ goals: { g: { ...plain, min_items: 1.5 } } }, /min_items: must be a whole number$/],
  [{ goals: { g: { ...plain, datasets: [] } } }, /datasets: is empty$/],
])('a definition that can mean nothing is refused in plain words (%#)', async (document, message) => {
  await expect(applyDefinitions(await testStore(), document)).rejects.toThrow(message);
});

test('a margin in points and a mistyped baseline get notes, and right ones get none', async () => {
  const db = await testStore();
  await addTask(db, { id: 'monday', system: 'small-v1', samples: scored({ correct: [1, 0], latency_ms: [500, 700] }) });
  const notesOn = async (terms) => (await applyDefinitions(db, { goals: { g: { ...plain, ...terms } } })).notes;
  expect(await notesOn({ margin: 5 })).toEqual([expect.stringMatching(/margin of 5 .* Did you mean 0\.05\?/)]);
  expect(await notesOn({ baseline: 'smal-v1' })).toEqual([expect.stringContaining('nearest name is "small-v1"')]);
  expect(await notesOn({ margin: 0.05, baseline: 'small-v1' })).toEqual([]);
  expect(await notesOn({ decides: 'latency_ms', margin: 5, baseline: 'monday' })).toEqual([]);
});

test('a write made from an old version is refused, and one that names none goes ahead', async () => {
  const db = await testStore();
  const put = (title, versions) => putDefinition(db, 'goals', 'g', { ...plain, title }, { versions });
  const first = await put('first');
  const rivals = await Promise.allSettled([put('mine', [first.version]), put('theirs', [first.version])]);
  expect(rivals.map((rival) => rival.reason?.code).sort()).toEqual(['changed', undefined]);
  await expect(deleteDefinition(db, 'goals', 'g', [first.version])).rejects.toThrow('has been changed');
  const last = await put('last');
  await deleteDefinition(db, 'goals', 'g', [last.version]);
  for (const version of [last.version, '*'])
    await expect(put('revived', [version])).rejects.toThrow('has been deleted');
});
