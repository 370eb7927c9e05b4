import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cheapestWithin, SHAPES, seeded, simulate } from '@/bench/simulation-model';
import { decide } from '@/lib/domain/decision/decide';
import { parseLimits, writeLimits } from '@/lib/domain/decision/limits-param';
import { paretoFrontier } from '@/lib/domain/decision/order';
import { summarise } from '@/lib/stats/summary';

function arm(label, list, cost) {
  const values = Float64Array.from(list);
  const { mean, n } = summarise(values);
  return {
    label,
    finished: true,
    value: mean,
    n,
    basis: { values, scale: 1 },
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

test.each(SHAPES)('on "$name" scores, arms at the margin seldom pass as ties', (shape) => {
  const { passed, falseLead } = simulate({ shape, items: 100, candidates: 5 }, 300, seeded(77_001));
  expect(passed).toBeLessThan(shape.name.startsWith('collapse') ? 0.07 : 0.04);
  expect(falseLead).toBeLessThan(0.025);
});
