import { expect, test } from 'vitest';
import { fromDraft, toDraft } from '@/components/definitions/goal-draft';
import { readLimit } from '@/components/definitions/limit-input';

const sent = (goal) => JSON.parse(JSON.stringify(goal));
const plain = { datasets: ['news, 2026'], decides: 'correct' };

test.each([
  plain,
  { ...plain, tie_break: [] },
  {
    ...plain,
    combine: 'mean',
    weights: { 'bbh_*': 0.5 },
    settings: { shots: 5, dtype: 'int4', cot: false, seed: null },
  },
  { ...plain, margin: 0, min_items: 0, min_coverage: 0, weighs: { cost_usd: { limit: 0 } } },
  { ...plain, weighs: { cost_usd: false, constructor: true } },
  {
    title: '新闻',
    datasets: ['a', 'b'],
    decides: 'correct',
    weighs: { latency_ms: { stat: 'p50', limit: 2000 }, false_alarm: { limit: 'baseline' } },
    strategy: 'frugal',
    margin: 1e-7,
    tie_break: ['latency_ms', 'cost_usd'],
    min_items: 50,
    min_coverage: 0.9,
    baseline: 'small-v1',
  },
])('saving an untouched form keeps the goal as it was: %j', (goal) => {
  expect(sent(fromDraft(toDraft(goal), goal))).toEqual(goal);
});

test('a cleared field is left out, never sent as 0', () => {
  const goal = { ...plain, margin: 0.1, baseline: 'old', weighs: { latency_ms: { limit: 900 } } };
  const draft = toDraft(goal);
  const cleared = { ...draft, margin: '', baseline: ' ', weighs: draft.weighs.map((row) => ({ ...row, limit: '' })) };
  expect(sent(fromDraft(cleared, goal))).toEqual(plain);
});

test('removing a metric that is weighed by default turns it off', () => {
  const draft = toDraft(plain);
  const weighs = draft.weighs.filter(({ metric }) => metric !== 'latency_ms');
  expect(fromDraft({ ...draft, weighs }, plain).weighs).toEqual({ latency_ms: false });
});

test('a typed name loses the spaces around it, and one that came with the goal keeps them', () => {
  const goal = { datasets: ['odd '], decides: 'correct' };
  const typed = { ...toDraft(goal), datasets: ['odd ', 'quiz '], decides: ' f1', baseline: 'old ' };
  expect(sent(fromDraft(typed, goal))).toEqual({ datasets: ['odd ', 'quiz'], decides: 'f1', baseline: 'old' });
});

test.each([
  ['$0.003', 0.003],
  [' 2,000 ms', 2000],
  ['1e-3', 0.001],
  ['baseline', 'baseline'],
  ['0,003', Number.NaN],
  ['1,5', Number.NaN],
  ['2 s', Number.NaN],
])('the limit %j reads as %s', (text, limit) => expect(readLimit(text)).toBe(limit));
