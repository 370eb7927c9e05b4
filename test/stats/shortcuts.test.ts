/** With many arms, most tests against the margin are not made in full. What spares them must never pass what they fail. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrastOfSuites, drawArms, SHAPES, seeded } from '@/bench/simulation-model';
import { contrast, marginCeiling, testMargin } from '@/lib/stats/contrast';
import { clusteredEstimate, scoresEstimate } from '@/lib/stats/estimate';
import { boundsThroughThird } from '@/lib/stats/mean-bound';
import { pair } from '@/lib/stats/pairs';
import { numbersOf, passesOf } from '@/lib/stats/passes';
import { summarise } from '@/lib/stats/summary';

const LEVEL = 0.025;
const seed = fc.integer({ min: 1, max: 1e9 });
const margins = fc.integer({ min: 1, max: 40 }).map((points) => points / 100);
const better = fc.constantFrom('higher', 'lower');
const dataset = fc.record({
  shape: fc.constantFrom(...SHAPES),
  items: fc.integer({ min: 20, max: 90 }),
  gaps: fc.constantFrom(0, 0, 0.1),
  clusterSize: fc.constantFrom(0, 0, 3),
  stated: fc.constantFrom(0, 0, 0.5, 1),
});

/** Three arms on one dataset, some of which lack items, or state only a value and its error. */
function armsOn({ shape, items, gaps, clusterSize, stated }, random) {
  const clusters = clusterSize ? new Uint32Array(items).map((_, at) => 1 + Math.floor(at / clusterSize)) : undefined;
  return drawArms({ shape, items, candidates: 2 }, 0.02, random).map(({ basis }) => {
    const values = numbersOf(basis.scores.values).map((score) => (random() < gaps ? Number.NaN : score));
    const estimate = clusters ? clusteredEstimate(values, clusters, 1) : scoresEstimate(summarise(values), 1);
    return { estimate, scores: random() < stated ? null : { values: passesOf(values) ?? values, scale: 1, clusters } };
  });
}

test('suite rows that are passed unpaired would pass paired, and nearly all that would are', () => {
  const seen = { follows: 0, holds: 0 };
  const datasets = fc.array(dataset, { minLength: 2, maxLength: 3 });
  const property = fc.property(seed, datasets, margins, better, (seed, datasets, margin, better) => {
    const random = seeded(seed);
    const drawn = datasets.map((own) => armsOn(own, random));
    const [third, a, b] = [0, 1, 2].map((arm) => drawn.map((arms) => arms[arm]));
    const [toA, toB, between] = [contrastOfSuites(third, a), contrastOfSuites(third, b), contrastOfSuites(a, b)];
    fc.pre(toA && toB);
    const follows = boundsThroughThird(better, margin, LEVEL)(toA, toB);
    const holds = between !== null && (testMargin(between, better, margin).p ?? 1) <= LEVEL;
    seen.follows += Number(follows);
    seen.holds += Number(holds);
    return holds || !follows;
  });
  fc.assert(property, { seed: 21, numRuns: 1500 });
  expect(seen.holds).toBeGreaterThan(500);
  expect(seen.follows).toBeGreaterThan(0.97 * seen.holds);
});

test("the ceiling on two arms' p is never under that of their test", () => {
  let low = 0;
  const property = fc.property(seed, dataset, margins, better, (seed, dataset, margin, better) => {
    const [a, b] = armsOn({ ...dataset, clusterSize: 0, stated: 0 }, seeded(seed));
    const between = contrast(null, null, pair(a.scores, b.scores));
    const { p, unseen = 0 } = testMargin(between, better, margin);
    const ceiling = marginCeiling(between, better, margin);
    low += Number(ceiling <= LEVEL);
    return ceiling >= Math.min(1, Math.max(p ?? 1, unseen)) * (1 - 1e-9);
  });
  fc.assert(property, { seed: 22, numRuns: 1000 });
  expect(low).toBeGreaterThan(100);
});
