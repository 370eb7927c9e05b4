/** Marks on a run of a million samples that arrived in no order, which is the hardest to find a sample in. */
import assert from 'node:assert/strict';
import { Random } from '@/lib/demo/random';
import type { Sample } from '@/lib/domain/records';
import type { SamplePage } from '@/lib/services/reading/samples/page';
import type { TaskReviews } from '@/lib/services/views/reviews/reviews';
import { passage } from '../data/text';
import type { Section } from '../harness/context';
import { call, json } from '../harness/http';
import { keptStore } from '../harness/kept';
import { withServer } from '../harness/processes';
import { atMost, count, time } from '../harness/table';
import { repeat } from '../harness/timing';
import { timeAfterWrite } from '../harness/touch';
import { loadSamples } from '../stores/load';

const SAMPLES = 1_000_000;
/** It shares no factor with the number of samples, so its multiples name each item once. */
const STRIDE = 618_031;
const REPORT = '/api/v1/reports/quiz';

function* samples(): Generator<Sample> {
  const random = new Random('reviews');
  for (let at = 0; at < SAMPLES; at++) {
    const scores = { correct: Number(random.chance(0.8)) };
    yield { item: `q${(at * STRIDE) % SAMPLES}`, output: passage('latin', 150, random.next()), scores };
  }
}

export const section: Section = {
  async run(bench) {
    const work = `Mark one of ${count(SAMPLES)} samples`;
    if (!bench.wants(work)) return [];
    const db = await keptStore(bench, 'reviews', (store) => loadSamples(store, 'quiz', samples()));
    const random = new Random('marks');
    return withServer(db, async (server) => {
      const [{ dataset }] = JSON.parse((await call(server, `${REPORT}/samples?per_page=1`)).text).samples;
      const mark = await repeat(async () => {
        // The store is kept, so only a new note makes sure that the mark is written.
        const line = {
          dataset,
          item: `q${random.integer(0, SAMPLES - 1)}`,
          verdict: 'pass',
          note: `At ${Date.now()}.`,
        };
        const reply = await call(server, `${REPORT}/reviews`, 'POST', JSON.stringify(line));
        assert.equal(JSON.parse(reply.text).added, 1, 'the marks added');
        return reply;
      });
      const probes = [
        {
          work: 'Its unreviewed failures',
          path: `${REPORT}/samples?show=failures&review=unreviewed`,
          isRight: json<SamplePage>(({ total, review }) => total === review.samples - review.reviewed),
        },
        {
          work: 'Its reviews and corrected value',
          path: `${REPORT}/reviews`,
          isRight: json<TaskReviews>(({ corrected: [own] }) => own!.n === SAMPLES && own!.reviewed > 0),
        },
      ];
      const row = (work: string, { first, warm }: { first: number; warm: number }) => ({
        ...{ work, ms: warm },
        cells: { First: time(first), Warm: time(warm) },
      });
      const rows = [{ ...row(work, mark), targets: [atMost(20, mark.warm, time)] }];
      for (const probe of probes)
        rows.push({ ...row(probe.work, await timeAfterWrite(server, probe, 'articles')), targets: [] });
      return [{ id: 'reviews', rows }];
    });
  },
};
