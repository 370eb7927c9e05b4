import type { Command } from 'commander';
import dataset from '@/lib/services/views/goals/dataset.view';
import goal from '@/lib/services/views/goals/goal.view';
import { describeView, printView } from '../view-command';

export function define(command: Command): void {
  describeView(command, goal)
    .option('--dataset', 'take the id as a dataset, ranked on its primary metric')
    .action((id: string, options) =>
      options.dataset
        ? printView({ ...dataset, command: goal.command }, { ...options, name: id })
        : printView(goal, { ...options, id }),
    );
}
