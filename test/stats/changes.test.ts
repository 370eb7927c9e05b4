import { expect, test } from 'vitest';
import { alarmRate } from '@/bench/change-model';
import { SHAPES, seeded } from '@/bench/simulation-model';
import { findChanges } from '@/lib/stats/changes';
import { rightOn } from '../support/arms';

const withScores = (lists, more = {}) =>
  lists.map((list, position) => ({
    ...{ position, value: 0, estimate: null },
    scores: { values: Float64Array.from(list), scale: 1, ...more },
  }));
const alone = (values) => values.map((value, position) => ({ position, value, estimate: null, scores: null }));
const cuts = (runs) => findChanges(runs).map(({ at }) => at);
const times = (count, value) => Array(count).fill(value);

test.each(['paired', 'unpaired', 'scatter'] as const)(
  'flat series raise an alarm at most one time in twenty: %s',
  (evidence) => {
    for (const shape of SHAPES.slice(0, 3))
      for (const runs of [2, 15])
        expect(alarmRate({ shape, evidence, runs, items: 30 }, 0, 300, seeded(7))).toBeLessThanOrEqual(0.05);
  },
);

test('pairing finds a drop that the values and their n do not', () => {
  const found = (evidence) => alarmRate({ shape: SHAPES[0], evidence, runs: 10, items: 200 }, 0.06, 100, seeded(7));
  expect(found('paired')).toBeGreaterThan(0.7);
  expect(found('unpaired')).toBeLessThan(0.5);
});

test('one bad night is two changes, and one flaky item is none', () => {
  const good = times(15, rightOn(20, 18));
  expect(cuts(withScores([...good, rightOn(20, 8), ...good]))).toEqual([15, 16]);
  expect(cuts(withScores([...good, ...good, rightOn(20, 17)]))).toEqual([]);
});

test('items that join later are no change, however hard they are', () => {
  const early = [...rightOn(20, 18), ...times(20, Number.NaN)];
  expect(cuts(withScores([...times(5, early), ...times(5, rightOn(40, 18))]))).toEqual([]);
});

test('a cluster that fails together counts once', () => {
  const lists = [rightOn(40, 40), rightOn(40, 20)];
  expect(cuts(withScores(lists))).toEqual([1]);
  expect(cuts(withScores(lists, { clusters: Uint32Array.from(lists[0], (_, at) => 1 + Math.floor(at / 20)) }))).toEqual(
    [],
  );
});

test('values alone can show a change from 14 runs on', () => {
  const possible = (count) =>
    times(count, 0).some((_, at) => cuts(alone([...times(at, 0.9), ...times(count - at, 0.2)])).length > 0);
  expect([12, 13, 14, 15].map(possible)).toEqual([false, false, true, true]);
});
