import type { Reader } from '@/db/executor';
import { countReviews } from '@/db/queries/reviews';
import { progressOf } from '../../reading/report/progress';
import { correctedValues } from '../../reading/reviews/corrected';
import { sampleChoices } from '../../reading/samples/choices';
import { samplePage } from '../../reading/samples/page';
import type { SamplePageQuery } from '../../reading/samples/query';
import { setsOn } from '../../reading/sets/find';
import { openTaskWithin, reportOnSet } from '../../reading/sets/task-within';
import { taskState } from '../../reading/task/find';
import { type ReportPlace, reportPage } from '../report/page';
import { taskReviews } from '../reviews/reviews';

type TaskPlace = ReportPlace & { tab?: string; history?: string };

/** A task's heading, and the one tab of it that is open. Within a set, the set's figures stand in for the report. */
export async function taskPage(db: Reader, id: string, filter: SamplePageQuery, { tab, history, ...place }: TaskPlace) {
  const opened = await openTaskWithin(db, id, filter.set);
  const set = await reportOnSet(db, opened);
  const task = taskState(opened.task);
  const datasets = opened.runs.map(({ run }) => run.dataset);

  async function open() {
    if (tab === 'samples')
      return {
        samples: {
          found: await samplePage(db, opened, { count: false, ...filter }),
          choices: await sampleChoices(opened, filter),
        },
      };
    if (tab === 'reviews') return { reviews: await taskReviews(db, opened, history === 'true') };
    if (set) return {};
    const corrected = (await correctedValues(db, opened)).filter(
      ({ dataset }) => dataset === (filter.dataset ?? dataset),
    );
    return { report: { view: await reportPage(db, opened, place), corrected } };
  }

  return {
    ...{ id: opened.task.id, task, set },
    progress: task.status === 'running' ? progressOf(opened) : null,
    counts: {
      samples: opened.runs.reduce(
        (sum, { run, within }) => sum + (within?.reduce((count, one) => count + one, 0) ?? run.samples),
        0,
      ),
      reviews: await countReviews(db, opened.task.key),
    },
    sets: await setsOn(db, datasets),
    open: await open(),
  };
}
