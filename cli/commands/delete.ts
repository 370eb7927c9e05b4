import type { Command } from 'commander';
import { deleteTask } from '@/lib/services/writing/standing/standing';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('delete a task for good')
    .description('Delete a task with its report and samples, for good. This is refused while a gate check rests on it.')
    .argument('<id>', "the task's id")
    .addHelpText('after', examples('delete smoke-test'))
    .action(async (id: string, options: CommonOptions) => {
      print(options, await withStore(options.db, (db) => deleteTask(db, id)), ({ task_id }) => [
        `${task_id} is deleted.`,
      ]);
    });
}
