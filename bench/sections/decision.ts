/** The decision rule alone, beside a floor: one pass that sums the same scores. */

import assert from 'node:assert/strict';
import { decide } from '@/lib/domain/decision/decide';
import { numbersOf } from '@/lib/stats/passes';
import type { Section } from '../harness/context';
import { atMost, count, type Row, time } from '../harness/table';
import { repeat, timed } from '../harness/timing';
import { cheapestWithin, drawArms, SHAPES, seeded } from '../simulation-model';

const SIZES = [
  { arms: 336, items: 200 },
  { arms: 30, items: 14_000 },
];

function sum(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at]!;
  return total;
}

export const section: Section = {
  oneEngine: true,
  async run() {
    const rows: Row[] = [];
    for (const shape of SHAPES.filter(({ name }) => name === '0/1, 70% right' || name === 'smooth')) {
      for (const { arms, items } of SIZES) {
        // Equal arms are the most work: none is dismissed before its margin test.
        const drawn = drawArms({ shape, items, candidates: arms - 1 }, 0, seeded(20_260_101));
        const { first, warm, last } = await repeat(() => timed(() => decide(drawn, cheapestWithin('balanced'))));
        assert.ok(
          last.value.recommended ?? last.value.open?.atStake,
          'The verdict is settled, or says what is at stake.',
        );
        const floor = await repeat(() => timed(() => drawn.map(({ basis }) => sum(numbersOf(basis!.scores!.values)))));
        rows.push({
          work: `${arms} arms x ${count(items)} items, ${shape.name}`,
          cells: { First: time(first), Warm: time(warm), Floor: time(floor.warm) },
          targets: [atMost(50, warm, time)],
        });
      }
    }
    return [{ id: 'decision', rows }];
  },
};
