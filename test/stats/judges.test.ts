import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BIASED, coverage, everValidated, withCorrelation, withKappa } from '@/bench/judge-model';
import { cellsOf, kappaOf, rankCorrelationOf } from '@/lib/stats/agreement';
import { correctJudge } from '@/lib/stats/corrected-judge';
import evidence from './evidence.json';

test.each(evidence.kappa)('kappa of $table matches the reference', ({ table, kappa, ci }) => {
  expect(kappaOf(table)).toEqual({ value: expect.closeTo(kappa, 9), ci: ci.map((end) => expect.closeTo(end, 9)) });
});

test('a few labels that all agree claim no certainty, and one class gives no kappa', () => {
  const agreed = (passes, fails) =>
    kappaOf([
      [fails, 0],
      [0, passes],
    ]);
  expect(agreed(29, 1).ci[0]).toBeLessThan(0);
  expect(agreed(15, 15).ci).toEqual([expect.closeTo(0.773, 3), 1]);
  expect(agreed(30, 0)).toBeNull();
  expect(
    rankCorrelationOf([
      [5, 5, 29],
      [4, 4, 1],
    ]).ci[0],
  ).toBeLessThan(0);
});

test("the rank correlation is Pearson's of the mid-ranks, and lies in its interval", () => {
  const ranks = (scores) => scores.map((own) => scores.reduce((sum, other) => sum + Math.sign(own - other), 0));
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const grade = fc.integer({ min: 1, max: 6 });
  fc.assert(
    fc.property(fc.array(fc.tuple(grade, grade), { minLength: 2, maxLength: 40 }), (pairs) => {
      const [a, b] = [0, 1].map((side) => ranks(pairs.map((pair) => pair[side])));
      const direct = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
      const found = rankCorrelationOf(cellsOf(pairs));
      if (Number.isNaN(direct)) return found === null;
      return Math.abs(found.value - direct) < 1e-9 && found.ci[0] <= found.value && found.value <= found.ci[1];
    }),
    { seed: 1 },
  );
});

test.each(evidence.corrected_judge)(
  'the corrected value matches the reference',
  ({ judge, labels_of_first, value, se }) => {
    const mean = judge.reduce((sum, score) => sum + score) / judge.length;
    const cells = cellsOf(labels_of_first.map((label, at) => [judge[at], label]));
    expect(correctJudge(mean, judge.length, cells)).toMatchObject({
      value: expect.closeTo(value, 9),
      se: expect.closeTo(se, 9),
    });
  },
);

test.each(Object.entries(BIASED))('the corrected interval covers the truth about 95%% of the time: %s', (_, rater) => {
  const covered = coverage(rater, 400, 120, 1000);
  expect(covered).toBeGreaterThan(0.93);
  expect(covered).toBeLessThan(0.98);
});

test.each([
  ['verdicts', (kappa) => withKappa(kappa, 0.5)],
  ['grades', withCorrelation],
])('stopping at a lucky round seldom validates a weak judge of %s', (_, raterOf) => {
  expect(everValidated(raterOf(0.5), 0.6, 240, 500)).toBeLessThan(0.04);
  expect(everValidated(raterOf(0.9), 0.6, 240, 200)).toBeGreaterThan(0.95);
});
