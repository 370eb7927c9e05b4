/** The grid of items by arms, on a dataset that is large both ways. */
import type { Items } from '@/lib/services/views/items/types';
import type { Section } from '../harness/context';
import { ask, json, pageWith, timeProbe } from '../harness/http';
import { keptStore } from '../harness/kept';
import { withServer } from '../harness/processes';
import { atMost, count, memory, time } from '../harness/table';
import { inTurn, median } from '../harness/timing';
import { END, loadRuns } from '../stores/load';

const [ARMS, ITEMS] = [20, 50_000];
const QUERY = 'items?dataset=articles';
const UNSEEN_ROUNDS = 5;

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
        // Another threshold is another grid, so nothing that the server kept can serve.
        const anew = (round: number) => ask(server, { ...probe, path: `${probe.path}&fails_below=0.5${at}${round}` });
        const unseen = median((await inTurn(UNSEEN_ROUNDS, anew)).map(({ ms }) => ms));
        const held = server.residentMib();
        return {
          ...{ work: probe.work, ms: unseen },
          cells: { First: time(first), 'Worked out anew': time(unseen), Again: time(warm), Memory: memory(held) },
          targets: [atMost(200, unseen, time), atMost(300e6 / 2 ** 20, held, memory)],
        };
      }),
    );
    return [{ id: 'items', rows }];
  },
};
