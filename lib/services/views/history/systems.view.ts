import { formatCount, formatTime } from '@/lib/view/format';
import { declareView } from '../declare';
import { systemsQuery } from './query';
import { listSystems, systemListSchema } from './systems';

export default declareView({
  summary: 'List systems',
  query: systemsQuery,
  answer: systemListSchema,
  run: listSystems,
  command: {
    description: 'List the systems that ran, the latest first. The checkpoints of one training run are one system.',
    examples: ['systems --period 7d'],
    text: ({ systems, period }) => [
      [
        ['system', 'tasks', 'datasets', `last run (${period.zone})`],
        ...systems.map(({ name, tasks, datasets, last_run_at }) => [
          ...[name, formatCount(tasks), formatCount(datasets.length)],
          formatTime(last_run_at, period.zone),
        ]),
      ],
    ],
    notes: ({ total, page, per_page }) =>
      total > page * per_page ? [`There are ${formatCount(total)} systems. See more with --page ${page + 1}.`] : [],
  },
});
