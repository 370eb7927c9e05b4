import type { Command } from 'commander';
import { countReviews } from '@/db/queries/reviews';
import { requireTask } from '@/lib/services/reading/task/find';
import { deleteTask } from '@/lib/services/writing/standing/standing';
import { plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { note, print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('delete a task for good')
    .description(
      'Delete a task with its report, samples and reviews, for good. This is refused while a gate check rests on it.',
    )
    .argument('<id>', "the task's id")
    .addHelpText('after', examples('delete smoke-test'))
    .action(async (id: string, options: CommonOptions) => {
      const deleted = await withStore(options.db, async (db) => {
        const reviews = await countReviews(db, (await requireTask(db, id)).key);
        if (reviews > 0) note(`The task has ${plural(reviews, 'review')}, which would go with it.`);
        return deleteTask(db, id);
      });
      print(options, deleted, ({ task_id, reviews }) => [
        `${task_id} is deleted${reviews > 0 ? `, with ${plural(reviews, 'review')}` : ''}.`,
      ]);
    });
}
