import { type Command, Option } from 'commander';
import compare from '@/lib/services/views/compare/compare.view';
import items from '@/lib/services/views/compare/items.view';
import { describeView, optionOf, printView } from '../view-command';

export function define(command: Command): void {
  describeView(command, compare)
    .addOption(
      new Option('--items <format>', 'print the items that changed, with both outputs')
        .choices(items.download!.formats)
        .conflicts('json'),
    )
    .addOption(optionOf('change', items.query.shape.change))
    .action((a: string, b: string, options) =>
      printView(options.items ? items : compare, { ...options, a, b, format: options.items }),
    );
}
