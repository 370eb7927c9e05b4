/** A suite of 200 systems by 60 datasets: the rule alone, and the whole answer from a store. */
import assert from 'node:assert/strict';
import { decide } from '@/lib/domain/decision/decide';
import type { SuiteAnswer } from '@/lib/services/views/suites/suite';
import type { Bench, Section } from '../harness/context';
import { json } from '../harness/http';
import { withServer } from '../harness/processes';
import { atMost, type Row, time } from '../harness/table';
import { inTurn, repeat, type Timing, timed } from '../harness/timing';
import { timeAfterWrite } from '../harness/touch';
import {
  cheapestBy,
  contrastOfSuites,
  drawArms,
  drawClustered,
  drawWithGaps,
  SHAPES,
  seeded,
  suiteOf,
} from '../simulation-model';
import { SUITE, type SuiteKind, suiteStore } from '../stores/suite';

const SIZE = `${SUITE.systems} systems x ${SUITE.datasets} datasets`;

function rowOf(work: string, { first, warm }: Timing<unknown>): Row {
  return {
    work: `${SIZE}, ${work}`,
    cells: { First: time(first), Warm: time(warm) },
    ms: warm,
    targets: [atMost(200, warm, time)],
  };
}

const DRAWS = [
  ['paired items', drawArms],
  ['partly shared items', drawWithGaps],
  ['items in clusters', drawClustered],
] as const;

/** Equal systems are the most work: none is dismissed before its margin test. */
async function ruleAlone([items, draw]: (typeof DRAWS)[number]): Promise<Row> {
  const [setting, random] = [
    { shape: SHAPES[0]!, items: SUITE.items, candidates: SUITE.systems - 1 },
    seeded(20_260_101),
  ];
  const systems = suiteOf(Array.from({ length: SUITE.datasets }, () => draw(setting, 0, random)));
  const timing = await repeat(() => timed(() => decide(systems, cheapestBy('balanced', contrastOfSuites))));
  assert.ok(
    timing.last.value.recommended ?? timing.last.value.open?.atStake,
    'The verdict is settled, or says what is at stake.',
  );
  return rowOf(`the rule alone on ${SUITE.items} ${items} each`, timing);
}

const STORES: [SuiteKind, string][] = [
  ['values', 'stated values'],
  ['mixed', 'stated values on half of the datasets'],
  ['samples', `${SUITE.items} paired items each`],
];

async function fromStore(bench: Bench, [kind, source]: [SuiteKind, string]): Promise<Row> {
  const work = `read and decided, from ${source}`;
  const isRight = json<SuiteAnswer>(
    ({ systems, datasets, evidence }) =>
      systems.length === SUITE.systems &&
      datasets.length === SUITE.datasets &&
      evidence === (kind === 'samples' ? 'paired' : 'unpaired'),
  );
  const probe = { work, path: '/api/v1/suite', isRight };
  return rowOf(
    work,
    await withServer(await suiteStore(bench, kind), (server) => timeAfterWrite(server, probe, 'dataset-0')),
  );
}

export const section: Section = {
  async run(bench) {
    const rules = await inTurn(DRAWS.length, (at) => ruleAlone(DRAWS[at]!));
    return [{ id: 'suite', rows: [...rules, ...(await inTurn(STORES.length, (at) => fromStore(bench, STORES[at]!)))] }];
  },
};
