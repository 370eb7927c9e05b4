import { type Command, Option } from 'commander';
import compare from '@/lib/services/views/compare/compare.view';
import items from '@/lib/services/views/compare/items.view';
import systems from '@/lib/services/views/suites/compare-systems.view';
import { namesSystem } from '@/lib/services/views/suites/system-sides';
import { withStore } from '../common';
import { describeView, optionOf, printView } from '../view-command';

export function define(command: Command): void {
  describeView(command, compare)
    .addOption(
      new Option('--items <format>', 'print the items that changed, with both outputs')
        .choices(items.download!.formats)
        .conflicts('json'),
    )
    .addOption(optionOf('change', items.query.shape.change))
    .action(async (a: string, b: string, options) => {
      if (options.items) return printView(items, { ...options, a, b, format: options.items });
      if (!(await withStore(options.db, (db) => namesSystem(db, [a, b]))))
        return printView(compare, { ...options, a, b });
      return printView(systems, { ...options, a, b, datasets: options.dataset });
    });
}
