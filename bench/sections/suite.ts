/** A suite of 200 systems by 60 datasets: the rule alone, and the whole answer from a store. */
import assert from 'node:assert/strict';
import { decide } from '@/lib/domain/decision/decide';
import { openStore } from '@/lib/services/upkeep/store/open';
import { suite } from '@/lib/services/views/suites/suite';
import type { Bench, Section } from '../harness/context';
import { atMost, type Row, time } from '../harness/table';
import { repeat, type Timing, timed } from '../harness/timing';
import { cheapestBy, contrastOfSuites, drawArms, SHAPES, seeded, suiteOf } from '../simulation-model';
import { SUITE, suiteStore } from '../stores/suite';

const SIZE = `${SUITE.systems} systems x ${SUITE.datasets} datasets`;

function rowOf(work: string, { first, warm }: Timing<unknown>): Row {
  return {
    work: `${SIZE}, ${work}`,
    cells: { First: time(first), Warm: time(warm) },
    ms: warm,
    targets: [atMost(200, warm, time)],
  };
}

/** Equal systems are the most work: none is dismissed before its margin test. */
async function ruleAlone(): Promise<Row> {
  const [setting, random] = [
    { shape: SHAPES[0]!, items: SUITE.items, candidates: SUITE.systems - 1 },
    seeded(20_260_101),
  ];
  const systems = suiteOf(Array.from({ length: SUITE.datasets }, () => drawArms(setting, 0, random)));
  const timing = await repeat(() => timed(() => decide(systems, cheapestBy('balanced', contrastOfSuites))));
  assert.ok(
    timing.last.value.recommended ?? timing.last.value.open?.atStake,
    'The verdict is settled, or says what is at stake.',
  );
  return rowOf(`the rule alone on ${SUITE.items} paired items each`, timing);
}

async function fromStore(bench: Bench, withSamples: boolean): Promise<Row> {
  const db = await openStore(await suiteStore(bench, withSamples));
  const timing = await repeat(() => timed(() => suite(db))).finally(() => db.close());
  const { systems, datasets, evidence } = timing.last.value;
  assert.deepEqual(
    [systems.length, datasets.length, evidence],
    [SUITE.systems, SUITE.datasets, withSamples ? 'paired' : 'unpaired'],
  );
  return rowOf(`read and decided, from ${withSamples ? `${SUITE.items} paired items each` : 'stated values'}`, timing);
}

export const section: Section = {
  async run(bench) {
    return [{ id: 'suite', rows: [await ruleAlone(), await fromStore(bench, false), await fromStore(bench, true)] }];
  },
};
