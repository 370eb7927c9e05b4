/** A system's history, in a store that holds one long series. */
import type { History } from '@/lib/services/views/history/types';
import type { Overview } from '@/lib/services/views/overview/overview';
import type { Section } from '../harness/context';
import { json, type Probe, pageWith } from '../harness/http';
import { withServer } from '../harness/processes';
import { atMost, count, time } from '../harness/table';
import { inTurn } from '../harness/timing';
import { timeAfterWrite } from '../harness/touch';
import { NIGHTLY, nightlyStore } from '../stores/special';

const size = `${count(NIGHTLY.runs)} runs x ${count(NIGHTLY.items)} items`;
const firstBadRun = `night-${NIGHTLY.runs - NIGHTLY.badRuns}`;

const PROBES: (Probe & { most?: number })[] = [
  {
    work: `The history of ${size}`,
    path: `/api/v1/systems/${NIGHTLY.system}`,
    isRight: json<History>(
      ({ series: [own] }) => own!.points.length === NIGHTLY.runs && own!.changes.some(({ to }) => to === firstBadRun),
    ),
    most: 100,
  },
  { work: 'Its page', path: `/systems/${NIGHTLY.system}`, isRight: pageWith(100, 'got worse') },
  {
    work: 'The overview, with its regression',
    path: '/api/v1/overview',
    isRight: json<Overview>(({ regressions }) => regressions.found[0]?.change.to === firstBadRun),
  },
];

export const section: Section = {
  async run(bench) {
    const rows = await withServer(await nightlyStore(bench), (server) =>
      inTurn(PROBES.length, async (at) => {
        const { most, ...probe } = PROBES[at]!;
        const { first, warm } = await timeAfterWrite(server, probe, 'articles');
        const targets = most === undefined ? [] : [atMost(most, warm, time)];
        return { work: probe.work, cells: { First: time(first), Afresh: time(warm) }, ms: warm, targets };
      }),
    );
    return [{ id: 'history', rows }];
  },
};
