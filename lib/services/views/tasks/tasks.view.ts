import { csvFile } from '@/lib/view/csv';
import { scoreText } from '@/lib/view/score-text';
import { declareView, type Text } from '../declare';
import { listTasks, type TaskList, taskListSchema } from './list';
import { taskFilterOf, taskListQuery } from './query';

function text({ tasks }: TaskList): Text {
  if (tasks.length === 0) return ['No tasks. Add some with: steelyard import PATH'];
  const hasSteps = tasks.some(({ step }) => step !== null);
  const score = scoreText(tasks);
  const rows = tasks.map((task) => [
    task.id,
    task.differs ? `${task.system} (${task.differs})` : task.system,
    ...(hasSteps ? [String(task.step ?? '')] : []),
    task.datasets.length > 3 ? `${task.datasets.length} datasets` : task.datasets.map(({ name }) => name).join(', '),
    task.datasets.length > 3
      ? `${score(task.datasets[0]!)} on ${task.datasets[0]!.name}`
      : task.datasets.map(score).join(', '),
    task.framework ?? '',
    task.started_at.slice(0, 16).replace('T', ' '),
    task.superseded_by ? 'superseded' : task.stalled ? 'stalled' : task.status,
  ]);
  return [
    [
      ['id', 'system', ...(hasSteps ? ['step'] : []), 'datasets', 'score', 'framework', 'started (UTC)', 'status'],
      ...rows,
    ],
  ];
}

/** A row for each dataset of each task. */
function csv({ tasks }: TaskList): string {
  const header = [
    ...'task system family differs step framework started_at status superseded_by'.split(' '),
    ...'dataset metric value cost_estimated planned recorded errored'.split(' '),
  ];
  const rows = tasks.flatMap((task) =>
    (task.datasets.length > 0 ? task.datasets : [undefined]).map((run) => [
      ...[task.id, task.system, task.family, task.differs, task.step, task.framework, task.started_at],
      ...[task.stalled ? 'stalled' : task.status, task.superseded_by, run?.name],
      ...[run?.score?.metric, run?.score?.value, run?.score?.estimated, run?.planned, run?.recorded, run?.errored],
    ]),
  );
  return csvFile(header, rows);
}

export default declareView({
  summary: 'List tasks',
  query: taskListQuery,
  answer: taskListSchema,
  run: (db, query) => listTasks(db, taskFilterOf(query), query),
  download: {
    formats: ['csv'],
    make: async (db, query) => ({ name: 'tasks', text: csv(await listTasks(db, taskFilterOf(query), query)) }),
  },
  command: {
    description: "List tasks, newest first. A task's id is also its report's.",
    examples: ['tasks --status running', 'tasks --dataset gsm8k --json'],
    text,
  },
});
