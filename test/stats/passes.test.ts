import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differencesOf, pair } from '@/lib/stats/pairs';
import { passesOf } from '@/lib/stats/passes';
import { spreadOfScores } from '@/lib/stats/spread';

const seeded = { seed: 3, numRuns: 300 };
const sum = (values) => values.reduce((total, value) => total + value, 0);
const score = fc.oneof(
  ...[[0, 1], [1], [0], [0, 1, 1, Number.NaN]].map((scores) => fc.constant(fc.constantFrom(...scores))),
);
const items = fc.tuple(score, score).chain((own) => fc.array(fc.tuple(...own), { maxLength: 100, size: 'max' }));
const asBits = (values, scale = 1) => ({ values: passesOf(Float64Array.from(values)), scale });

test('passes paired as bits give what a walk over the items gives', () => {
  const property = fc.property(items, fc.constantFrom(1, 100), (rows, scale) => {
    const shared = rows.filter(([a, b]) => !Number.isNaN(a + b));
    fc.pre(shared.length > 0);
    const differences = shared.map(([a, b]) => (b - a) * scale);
    const mean = sum(differences) / shared.length;
    const pairs = pair(
      ...[0, 1].map((side) =>
        asBits(
          rows.map((row) => row[side]),
          scale,
        ),
      ),
    );
    expect(pairs).toMatchObject({
      n: shared.length,
      onlyA: rows.filter(([a]) => a >= 0).length - shared.length,
      onlyB: rows.filter(([, b]) => b >= 0).length - shared.length,
      higher: differences.filter((difference) => difference > 0).length,
      lower: differences.filter((difference) => difference < 0).length,
      mean,
      squares: expect.closeTo(sum(differences.map((difference) => (difference - mean) ** 2)), 6),
      lowest: Math.min(...differences),
      highest: Math.max(...differences),
      constant: new Set(differences).size === 1,
      meanOfA: sum(shared.map(([a]) => a * scale)) / shared.length,
      least: Math.min(...shared.flat()) * scale,
      most: Math.max(...shared.flat()) * scale,
      unit: scale,
    });
    expect([...differencesOf(pairs)]).toEqual(differences);
  });
  fc.assert(property, seeded);
});

test('runs vary as much when their scores are bits as when they are numbers', () => {
  const runsOf = (own) => fc.array(fc.array(own, { minLength: 40, maxLength: 40 }), { minLength: 2, maxLength: 8 });
  const property = fc.property(score.chain(runsOf), fc.constantFrom(1, 100), (runs, scale) => {
    const figuresOf = (scores) => {
      const { residuals, variances, third, grain } = spreadOfScores(scores);
      return [...residuals, ...variances, third / scale, grain || 0].map((figure) => figure / scale);
    };
    const plain = figuresOf(runs.map((values) => ({ values: Float64Array.from(values), scale })));
    expect(figuresOf(runs.map((values) => asBits(values, scale)))).toEqual(plain.map((own) => expect.closeTo(own, 8)));
  });
  fc.assert(property, seeded);
});
