/** One request that is as hard as the limits allow, and what it does to everyone else. */
import type { Section } from '../harness/context';
import { inTurn } from '../harness/timing';
import { CONNECTIONS } from '../stalls/connections';
import { measureStall } from '../stalls/measure';
import { SHAPES } from '../stalls/shapes';
import { WRITES } from '../stalls/writes';

export const section: Section = {
  tablePerEngine: true,
  async run(bench) {
    const stalls = [...SHAPES, ...WRITES, ...CONNECTIONS].filter(({ work }) => bench.wants(work));
    return [{ id: 'stalls', rows: await inTurn(stalls.length, (at) => measureStall(bench, stalls[at]!)) }];
  },
};
