/** The grid of items by arms, on a dataset that is large both ways. */
import type { Items } from '@/lib/services/views/items/types';
import type { Section } from '../harness/context';
import { json, pageWith, timeProbe } from '../harness/http';
import { keptStore } from '../harness/kept';
import { withServer } from '../harness/processes';
import { atMost, count, memory, time } from '../harness/table';
import { inTurn } from '../harness/timing';
import { timeAfterWrite } from '../harness/touch';
import { END, loadRuns } from '../stores/load';

const [ARMS, ITEMS] = [20, 50_000];
const QUERY = 'items?dataset=articles';

const runs = Array.from({ length: ARMS }, (_, at) => ({
  ...{ id: `task-${at}`, system: `model-${at}`, dataset: 'articles', startedAt: END - 1 - at },
  ...{ shape: { items: ITEMS, metrics: [] }, skill: 0.6 + at / 100 },
}));

const isRight = json<Items>(({ total, items }) => total === ITEMS && items[0]?.failed === ARMS);
const grid = { work: `The grid of ${ARMS} arms by ${count(ITEMS)} items`, path: `/api/v1/${QUERY}`, isRight };
const page = {
  work: 'Its page, with questions',
  path: `/${QUERY}`,
  isRight: pageWith(50, `failed by all ${ARMS} arms`),
};

export const section: Section = {
  async run(bench) {
    const probes = [grid, page].filter(({ work }) => bench.wants(work));
    if (probes.length === 0) return [];
    const db = await keptStore(bench, 'items', (store) => loadRuns(store, runs));
    const rows = await withServer(db, (server) =>
      inTurn(probes.length, async (at) => {
        const probe = probes[at]!;
        const { first, warm } = await timeProbe(server, probe);
        const afresh = (await timeAfterWrite(server, probe, 'articles')).warm;
        const held = server.residentMib();
        return {
          ...{ work: probe.work, ms: afresh },
          cells: { First: time(first), Afresh: time(afresh), Kept: time(warm), Memory: memory(held) },
          targets: [atMost(200, afresh, time), atMost(300e6 / 2 ** 20, held, memory)],
        };
      }),
    );
    return [{ id: 'items', rows }];
  },
};
