import { type Command, Option } from 'commander';
import type { TaskFilter } from '@/db/queries/task-list';
import { FINAL_STATUSES } from '@/lib/domain/records';
import { listTasks, type TaskList } from '@/lib/services/views/tasks/list';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { print, table } from '../output';

function describe({ tasks }: TaskList): string[] {
  if (tasks.length === 0) return ['No tasks. Add some with: steelyard import PATH'];
  const rows = tasks.map((task) => [
    task.id,
    task.system,
    task.datasets.length > 3 ? `${task.datasets.length} datasets` : task.datasets.map(({ name }) => name).join(', '),
    task.framework ?? '',
    task.started_at.slice(0, 16).replace('T', ' '),
    task.superseded_by ? 'superseded' : task.stalled ? 'stalled' : task.status,
  ]);
  return table([['id', 'system', 'datasets', 'framework', 'started (UTC)', 'status'], ...rows]);
}

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('list tasks')
    .description("List tasks, newest first. A task's id is also its report's.")
    .addOption(new Option('--status <status>', 'only tasks with this status').choices(['running', ...FINAL_STATUSES]))
    .option('--system <name>', 'only tasks of this system')
    .option('--dataset <name>', 'only tasks on this dataset')
    .option('--framework <name>', 'only tasks of this framework')
    .option('--archived', 'list the archived tasks instead')
    .addHelpText('after', examples('tasks --status running', 'tasks --dataset gsm8k --json'))
    .action(async (options: CommonOptions & TaskFilter) => {
      print(options, await withStore(options.db, (db) => listTasks(db, options)), describe);
    });
}
