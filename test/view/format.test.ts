import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  columnFormat,
  formatDay,
  formatDifference,
  formatDuration,
  formatInterval,
  formatP,
  formatPercent,
  formatTime,
  formatValue,
} from '@/lib/view/format';
import { shortNames } from '@/lib/view/short-names';

it.each([
  [[0.75, 0.5, 0, null, Number.NaN], undefined, ['0.750', '0.500', '0.000', '—', '—']],
  [[0.9999, 0.5], undefined, ['0.9999', '0.5000']],
  [[99.999, 62.5], undefined, ['99.999', '62.500']],
  [[92.86, 100], undefined, ['92.86', '100.00']],
  [[1200, 35], undefined, ['1,200', '35']],
  [[0.00012, 0.0004], undefined, ['0.00012', '0.00040']],
  [[3e15, 2e-10], undefined, ['3E15', '2E-10']],
  [[0.000022, 0.0135, 0], 'cost_usd', ['$0.022', '$13.500', '$0.000'].map((cost) => `${cost} per 1,000 items`)],
  [[0.0102, 0.01], 'cost_usd', ['$0.0102', '$0.0100']],
  [[2000.3, 2000], 'latency_ms', ['2,000.3 ms', '2,000.0 ms']],
  [[0.8496, 0.85], undefined, ['0.8496', '0.8500']],
  [
    [5.68, 5.91, 6.02, 6.1, 6.23, 6.4, 3100.5],
    undefined,
    ['5.680', '5.910', '6.020', '6.100', '6.230', '6.400', '3,100.500'],
  ],
  [[1234.5, 80.2], 'latency_ms', ['1,235 ms', '80 ms']],
])('writes the column %j at one precision', (values, metric, expected) => {
  expect(values.map(columnFormat(values, metric))).toEqual(expected);
});

it('never shows an imperfect rate as 0 or 1', () => {
  const rates = fc.array(fc.double({ min: 1e-7, max: 1 - 1e-7, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(rates, (values) => values.map(columnFormat(values)).every((text) => +text > 0 && +text < 1)),
    { seed: 3 },
  );
});

it('signs differences, but not zero or rounding residue', () => {
  expect([0.08, -0.25, 0, 0.3 - 0.1 - 0.2, null].map((value) => formatDifference(value))).toEqual([
    '+0.080',
    '-0.250',
    '0.000',
    '0.000',
    '—',
  ]);
  expect(formatValue(-0.5, 'cost_usd')).toBe('-$0.50');
});

it('writes intervals, p-values, shares and durations', () => {
  expect([formatInterval([0.8389, 1]), formatInterval(null)]).toEqual(['[0.839, 1.000]', '—']);
  expect([1, 0.0078125, 0.04996, 1e-9].map(formatP)).toEqual(['1.00', '0.0078', '0.04996', '<0.0001']);
  expect([0.6, 0.9996, 0.0001, 2 / 3].map(formatPercent)).toEqual(['60%', '99.96%', '0.01%', '66.7%']);
  expect([850, 59_700, 7_500_000].map(formatDuration)).toEqual(['850 ms', '1 min 0 s', '2 h 5 min']);
});

it('writes a time in the zone that it is given', () => {
  expect(formatDay('2026-10-01T16:30Z', 'UTC')).toBe('2026-10-01');
  expect(formatTime(Date.parse('2026-10-01T16:30Z'), 'Asia/Shanghai')).toBe('2026-10-02 00:30');
  expect(formatTime(null, 'UTC')).toBe('—');
});

it('shortens long names to the end that tells them apart', () => {
  const folder = '/mnt/training/experiments/autumn';
  const names = [`${folder}/wide/checkpoints-converted/step128/hf`, `${folder}/deep/checkpoints-converted/step128/hf`];
  const short = shortNames([...names, `${folder}/exports-for-the-release/final-merged`, 'org/model-7B']);
  expect(short(names[0], `${names[0]} (shots=5)`)).toBe('…/wide/checkpoints-converted/step128/hf (shots=5)');
  expect(short('org/model-7B')).toBe('org/model-7B');
  const paths = fc
    .array(fc.constantFrom('/a', '/b', '__a', 'c', '/a-folder-with-a-very-long-name'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.uniqueArray(paths), (all) => new Set(all.map((name) => shortNames(all)(name))).size === all.length),
    { seed: 3 },
  );
});
