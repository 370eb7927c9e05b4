import { z } from 'zod';
import { countFiguresOfTask } from '@/db/queries/runs';
import { DOWNLOAD_FORMATS, downloadSamples } from '@/lib/services/reading/samples/download';
import { fullSampleSchema } from '@/lib/services/reading/samples/page';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { narrowingOfTask, openTaskWithin } from '@/lib/services/reading/sets/task-within';
import { requireTask } from '@/lib/services/reading/task/find';
import { declareView } from '../declare';
import { failuresQuery } from './query';

/** Opening a task with more, or working out those of a running one, would hold up the server. */
const MOST_FIGURES = 300;

export default declareView({
  summary: "List a task's failed and errored samples",
  query: failuresQuery,
  answer: z.object({
    report_id: z.string(),
    partial: z.boolean().describe('The task is still running, so more may follow.'),
    notes: z.array(z.string()),
    failures: z.array(fullSampleSchema),
  }),
  download: {
    formats: DOWNLOAD_FORMATS,
    async isStreamed(db, { id }) {
      const task = await requireTask(db, id);
      return task.status !== 'running' && (await countFiguresOfTask(db, task.key, MOST_FIGURES + 1)) <= MOST_FIGURES;
    },
    async make(db, { id, ...filter }, format) {
      const opened = await openTaskWithin(db, id, filter.set);
      const samples = downloadSamples(db, opened, filter, format);
      const { show = 'failures' } = filter;
      const held = show === 'failures' && samples.unjudged ? 'errored-only' : show;
      const notes = [...samples.notes, ...narrowingLines(await narrowingOfTask(db, opened))];
      return { ...samples, notes, name: `${opened.task.id}-${held}${samples.partial ? '-partial' : ''}` };
    },
  },
  command: {
    description:
      'Print every failed and errored sample of a task, with its text and scores, as CSV by default. It works while the task runs, and then marks each row partial.',
    arguments: ['id'],
    examples: [
      'failures nightly-42 > failures.csv',
      'failures nightly-42 --metric f1 --fails-below 0.5 --format jsonl',
    ],
  },
});
