import type { Command } from 'commander';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('hide a task from counts and rankings')
    .description('Hide a task from lists, counts and rankings. Its report stays, and can still be opened by its id.')
    .argument('<id>', "the task's id")
    .option('--undo', 'bring an archived task back')
    .addHelpText('after', examples('archive nightly-42', 'archive nightly-42 --undo'))
    .action(async (id: string, options: CommonOptions & { undo?: boolean }) => {
      const result = await withStore(options.db, (db) => archiveTask(db, id, !options.undo));
      print(options, result, ({ task_id, archived }) => [
        `${task_id} ${archived ? 'is archived' : 'is no longer archived'}.`,
      ]);
    });
}
