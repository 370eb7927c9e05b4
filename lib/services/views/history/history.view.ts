import { csvFile } from '@/lib/view/csv';
import { declareView } from '../declare';
import { history } from './history';
import { historyQuery } from './query';
import { historyText } from './text';
import { type History, historySchema } from './types';

/** A row for each run. One that follows a real change has that change's size and p. */
function csv({ series }: History): string {
  const header = 'system dataset metric series task started_at step value ci_low ci_high n partial broken change p';
  const rows = series.flatMap(({ system, dataset, metric, label, points, changes }) =>
    points.map(({ task_id, started_at, step, value, ci, n, partial, broken }) => {
      const change = changes.find(({ to }) => to === task_id);
      const run = [task_id, started_at, step, value, ci?.[0], ci?.[1], n, partial, broken];
      return [system, dataset, metric, label, ...run, change?.difference, change?.p];
    }),
  );
  return csvFile(header.split(' '), rows);
}

export default declareView({
  summary: "Show a system's scores run by run, and where they changed",
  query: historyQuery,
  answer: historySchema,
  run: history,
  download: {
    formats: ['csv'],
    make: async (db, query) => ({ name: `${query.system}-history`, text: csv(await history(db, query)) }),
  },
  command: {
    description:
      "Show a system's scores by training step or by date, its best checkpoint, and where they really changed.",
    arguments: ['system'],
    examples: ['history support-bot --period 30d', 'history my-run --dataset gsm8k --with my-other-run'],
    text: historyText,
    notes: ({ notes }) => notes,
  },
});
