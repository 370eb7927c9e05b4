import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cheapestWithin, DESIGNS, SHAPES, seeded, simulate } from '@/bench/simulation-model';
import { decide } from '@/lib/domain/decision/decide';
import { parseLimits, writeLimits } from '@/lib/domain/decision/limits-param';
import { paretoFrontier } from '@/lib/domain/decision/order';
import { contrast, marginBound, testMargin } from '@/lib/stats/contrast';
import { pair } from '@/lib/stats/pairs';
import { summarise } from '@/lib/stats/summary';

function arm(label, list, cost) {
  const values = Float64Array.from(list);
  const { mean, n } = summarise(values);
  return {
    label,
    finished: true,
    value: mean,
    n,
    basis: { scores: { values, scale: 1 }, estimate: null },
    weighed: [{ value: cost, basis: null }],
  };
}

const outcome = ({ verdicts, recommended }) => ({
  recommended: recommended?.verdict.arm.label,
  arms: Object.fromEntries(
    verdicts.map(({ arm, standing, rank, itemsNeeded }) => [arm.label, [standing, rank, itemsNeeded]]),
  ),
});

/** Arms near one another, so that ties, contenders and missing scores all occur. */
const groups = fc
  .record({
    seed: fc.integer({ min: 1000, max: 1e9 }),
    shape: fc.constantFrom(...SHAPES),
    items: fc.constantFrom(5, 30, 120),
    arms: fc.array(fc.tuple(fc.constantFrom(0, 0, 0.02, 0.3), fc.constantFrom(null, 0, 1, 2, 3)), {
      minLength: 1,
      maxLength: 7,
    }),
    margin: fc.constantFrom('quality_first', 'balanced', 'frugal', 0.2),
  })
  .map(({ seed, shape, items, arms, margin }) => {
    const random = seeded(seed);
    const eases = Array.from({ length: items }, random);
    const rows = arms.map(([deficit, cost], index) => ({
      label: `arm-${index}`,
      cost,
      list: eases.map((ease) => (random() < 0.005 ? Number.NaN : shape.score(ease, deficit, random))),
    }));
    return { rows, rule: cheapestWithin(margin), random };
  });
const decideRows = (rows, rule, change = (list) => list) =>
  outcome(
    decide(
      rows.map(({ label, list, cost }) => arm(label, change(list), cost)),
      rule,
    ),
  );
const shuffled = (list, random) =>
  list
    .map((entry) => [random(), entry])
    .sort((a, b) => a[0] - b[0])
    .map(([, entry]) => entry);

const doubtOf = ({ p, unseen = 0 }) => Math.max(p, unseen);

describe('properties', () => {
  const runs = { seed: 5, numRuns: 300 };

  test('the order of arms and items changes nothing', () => {
    fc.assert(
      fc.property(groups, ({ rows, rule, random }) => {
        const order = shuffled([...rows[0].list.keys()], random);
        const reordered = decideRows(shuffled(rows, random), rule, (list) => order.map((index) => list[index]));
        expect(reordered).toEqual(decideRows(rows, rule));
      }),
      runs,
    );
  });

  test('negating a metric with its direction changes no verdict', () => {
    fc.assert(
      fc.property(groups, ({ rows, rule }) => {
        const negated = decideRows(rows, { ...rule, better: 'lower' }, (list) => list.map((score) => -score));
        expect(negated).toEqual(decideRows(rows, rule));
      }),
      runs,
    );
  });

  test('what follows from two arms against a third never claims more than pairing them would', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1000, max: 1e9 }),
        fc.constantFrom(...SHAPES),
        fc.constantFrom(1, -1),
        (seed, shape, sign) => {
          const random = seeded(seed);
          const eases = Float64Array.from({ length: 150 }, random);
          const [third, a, b] = [0, 0.05, 0.01].map((deficit) => ({
            values: eases.map((ease) => sign * shape.score(ease, deficit, random)),
            scale: 1,
          }));
          const between = (x, y) => contrast(null, null, pair(x, y));
          const better = sign > 0 ? 'higher' : 'lower';
          const bound = marginBound(between(third, a), between(third, b), better, 0.1, seed % 2);
          expect(bound).toBeGreaterThanOrEqual(doubtOf(testMargin(between(a, b), better, 0.1)) * (1 - 1e-9));
        },
      ),
      runs,
    );
  });

  test('what an open verdict has at stake is the least margin that its tests would pass', () => {
    fc.assert(
      fc.property(groups, ({ rows, rule }) => {
        const arms = rows.map(({ label, list, cost }) => arm(label, list, cost));
        const { open, level, leader } = decide(arms, rule);
        fc.pre(open?.atStake != null);
        const worst = (margin) =>
          Math.max(
            ...open.rivals.map((rival) =>
              doubtOf(testMargin(rule.contrast(rival.arm.basis, leader.arm.basis), 'higher', margin)),
            ),
          );
        expect(worst(open.atStake)).toBeLessThanOrEqual(level);
        expect(worst(open.atStake * 0.98)).toBeGreaterThan(level);
      }),
      { ...runs, numRuns: 40 },
    );
  });

  test('the frontier is exactly the points that nothing dominates', () => {
    const points = fc.array(fc.record({ x: fc.nat(6), y: fc.nat(6) }));
    fc.assert(
      fc.property(points, (all) => {
        const dominated = (p) => all.some((q) => q.x <= p.x && q.y >= p.y && (q.x < p.x || q.y > p.y));
        const frontier = paretoFrontier(all, { x: 'lower', y: 'higher' });
        expect(new Set(frontier)).toEqual(new Set(all.filter((point) => !dominated(point))));
      }),
      runs,
    );
  });

  test('what-if limits survive an address', () => {
    const metric = fc.constantFrom('cost_usd', 'lm-evaluation-harness.acc:strict,v2', 'pass:1x', '__proto__', '得分');
    const limit = fc.oneof(
      fc.constantFrom('baseline', 'none'),
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(metric, limit)), (entries) => {
        expect(parseLimits(writeLimits(new Map(entries)))).toEqual(new Map(entries));
      }),
      runs,
    );
    expect(parseLimits('latency_ms:fast')).toBeNull();
  });
});

test('the items said to be needed do settle an undecided arm', () => {
  const repeated = (list, items) => Array.from({ length: items }, (_, index) => list[index % list.length]);
  const lists = [
    [1, 1, 1, 1, 1, 1, 1, 1, 0, 0],
    [1, 1, 1, 1, 1, 1, 0, 0, 1, 0],
  ];
  const second = (items) =>
    decide(
      lists.map((list, index) => arm(`arm-${index}`, repeated(list, items), 1)),
      cheapestWithin('balanced'),
    ).verdicts[1];
  const { standing, itemsNeeded } = second(40);
  expect(standing.status).toBe('undecided');
  expect(second(itemsNeeded).standing.status).toBe('behind');
  expect(second(Math.round(itemsNeeded / 3)).standing.status).toBe('undecided');
});

describe.each(DESIGNS)('$name evidence', (design) => {
  test.each(SHAPES)('seldom recommends an arm that is worse by the margin, on "$name" scores', (shape) => {
    // 3%, and three standard errors of 200 trials.
    expect(simulate(design, { shape, items: 50, candidates: 3 }, 1, 200, seeded(77_001)).candidate).toBeLessThan(0.066);
  });

  test('recommends an arm that is far ahead', () => {
    const setting = { shape: SHAPES[0], items: 300, candidates: 2 };
    expect(simulate(design, setting, 5, 20, seeded(77_001)).costly).toBeGreaterThan(0.9);
  });
});
