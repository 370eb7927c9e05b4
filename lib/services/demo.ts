import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '@/db/executor';
import { markDemoStore } from '@/db/queries/state';
import { DEMO_CHECKS } from '@/lib/demo/definitions';
import { LABEL_AUTHOR, LABEL_NOTE, LABELLED, syntheticGrade } from '@/lib/demo/labels';
import { liveRun } from '@/lib/demo/live';
import { times } from '@/lib/demo/numbers';
import { demoSource } from '@/lib/demo/source';
import { drawn } from './reading/judges/draw';
import { openUnvalidated } from './reading/task/open-task';
import { samplesAt } from './reading/texts/read';
import { openJudge } from './views/agreement/subject';
import { checkGate } from './views/gates/check';
import { saveSet } from './views/sets/save';
import { importSource } from './writing/import/import-source';
import { parseBatch } from './writing/push/batch';
import { pushSamples } from './writing/push/samples';
import { startBody } from './writing/push/schemas';
import { startTask } from './writing/push/start';
import { addReviewLines } from './writing/reviews/add';
import type { ReviewLine } from './writing/reviews/lines';

const DEMO_USER = { name: 'demo', via: 'command' } as const;
const FIRST_SAMPLES = 72;
const SAMPLE_EVERY_MS = 3000;

async function labelQueues(db: Db): Promise<void> {
  const { report, counts } = LABELLED;
  const opened = await openUnvalidated(db, report);
  const lines: ReviewLine[] = [];
  for (const [metric, count] of Object.entries(counts)) {
    const { judge } = await openJudge(db, opened, { report, judge: metric });
    const { key, dataset } = judge.run;
    for await (const { sample } of samplesAt(db, key, drawn(judge, count).map(judge.positionOf))) {
      const label = { score: syntheticGrade(sample.item, sample.scores.judge_score!), note: LABEL_NOTE, blind: true };
      lines.push({ dataset, item: sample.item, metric, ...label, line: lines.length + 1, where: 'the demo' });
    }
  }
  await addReviewLines(db, report, lines, LABEL_AUTHOR);
}

/** Fills an empty store with the synthetic results, and marks it so that it takes no real ones. */
export async function loadDemo(db: Db, now = Date.now()): Promise<void> {
  await importSource(db, demoSource(now), { tz: 'UTC', by: DEMO_USER });
  for (const [gate, report] of DEMO_CHECKS) await checkGate(db, gate, report, DEMO_USER);
  await saveSet(db, { name: 'umbel-misses', samples: { id: 'news-umbel-7b' } });
  await labelQueues(db);
  await db.write(markDemoStore);
}

/** Keeps one task running until `signal` aborts. It never completes, so no ranking changes under the reader. */
export async function runDemoTask(db: Db, signal: AbortSignal): Promise<void> {
  const { id, system, dataset, snapshot, samples } = liveRun();
  await startTask(db, id, startBody.parse({ system, datasets: [dataset], snapshot }));
  for (let count = FIRST_SAMPLES; !signal.aborted; count = 1) {
    const lines = times(count, () => JSON.stringify({ dataset: dataset.name, ...samples.next().value }));
    await pushSamples(db, id, parseBatch(lines.join('\n')));
    // The wait is cut short only by the signal, which also ends the loop.
    await sleep(SAMPLE_EVERY_MS, undefined, { signal }).catch(() => {});
  }
}
