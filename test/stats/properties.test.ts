import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testDifference } from '@/lib/stats/difference';
import { testNoWorse } from '@/lib/stats/no-worse';
import { pair } from '@/lib/stats/pairs';
import { percentile, summarise } from '@/lib/stats/summary';

const seeded = { seed: 11, numRuns: 300 };
const scores = (values) => ({ values: Float64Array.from(values), scale: 1 });
const bit = fc.constantFrom(0, 1);
const amount = fc.integer({ min: -300, max: 1000 }).map((thousandths) => thousandths / 1000);
const items = (score, minLength) => fc.array(fc.tuple(score, score), { minLength, maxLength: 80 });
const anyItems = (minLength = 1) => fc.oneof(items(bit, minLength), items(amount, minLength));
const paired = (rows, a = 0, b = 1) => pair(scores(rows.map((row) => row[a])), scores(rows.map((row) => row[b])));

test('a percentile equals the one read from sorted scores, and leaves them as they were', () => {
  const list = fc.array(fc.oneof(amount, bit, fc.constant(Number.NaN)), { maxLength: 60 });
  fc.assert(
    fc.property(list, fc.constantFrom(0, 0.5, 0.95, 1), (values, share) => {
      const input = Float64Array.from(values);
      const sorted = input.filter((value) => !Number.isNaN(value)).sort();
      const at = share * (sorted.length - 1);
      const [below, above] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
      expect(percentile(input, share)).toBe(sorted.length === 0 ? null : below + (above - below) * (at % 1));
      expect([...input]).toEqual(values);
    }),
    seeded,
  );
});

test('swapping the arms mirrors the difference, and its interval holds it', () => {
  fc.assert(
    fc.property(anyItems(), (rows) => {
      const forward = testDifference(paired(rows));
      const back = testDifference(paired(rows, 1, 0));
      expect(back.difference).toBeCloseTo(-forward.difference, 12);
      expect(back.p).toBeCloseTo(forward.p, 12);
      if (!forward.ci) return;
      expect(back.ci[0]).toBeCloseTo(-forward.ci[1], 7);
      expect(forward.ci[0]).toBeLessThanOrEqual(forward.difference);
      expect(forward.ci[1]).toBeGreaterThanOrEqual(forward.difference);
    }),
    seeded,
  );
});

test('a wider margin never makes a tie harder to show', () => {
  fc.assert(
    fc.property(anyItems(30), fc.nat(120), fc.nat(20), (rows, narrow, extra) => {
      const p = (hundredths) => testNoWorse(paired(rows), 'higher', hundredths / 100).p;
      expect(p(narrow + extra)).toBeLessThanOrEqual(p(narrow) + 1e-9);
    }),
    seeded,
  );
});

test('the likelihood search finds the peak that a fine grid does', () => {
  fc.assert(
    fc.property(items(amount, 30), fc.integer({ min: 1, max: 30 }), (rows, hundredths) => {
      const margin = hundredths / 100;
      const xs = rows.map(([a, b]) => b - a + margin);
      const meanOfA = rows.reduce((sum, [a]) => sum + a, 0) / rows.length;
      const floor = Math.min(...xs, Math.min(0, ...rows.flat()) - meanOfA + margin);
      fc.pre(floor < 0);
      const at = (step) => xs.reduce((sum, x) => sum + Math.log(Math.max(0, 1 - ((step / 1000) * x) / floor)), 0);
      const peak = Math.max(...Array.from({ length: 1001 }, (_, step) => at(step)));
      expect(testNoWorse(paired(rows), 'higher', margin).z ** 2 / 2).toBeCloseTo(peak, 2);
    }),
    { ...seeded, numRuns: 100 },
  );
});

test('scores with no spread get no interval', () => {
  expect(summarise(Float64Array.of(0.4, 0.4, 0.4))).toEqual({ n: 3, mean: 0.4, ci: null, se: null, binary: false });
  expect(summarise(Float64Array.of(Number.NaN))).toEqual({ n: 0, mean: null, ci: null, se: null, binary: false });
});

test('a constant difference on three items is not certain', () => {
  const result = testDifference(pair(scores([0.1, 0.2, 0.7]), scores([0.2, 0.3, 0.8])));
  expect(result).toMatchObject({ test: 'sign', ci: null, p: expect.closeTo(0.25, 12) });
});

test('costs of 0 are amounts, not failures', () => {
  const free = { ...scores([0, 0, 0]), continuous: true };
  expect(testDifference(pair(free, free))).toMatchObject({ difference: 0, ci: null, p: 1 });
});
