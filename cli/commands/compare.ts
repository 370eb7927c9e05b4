import { type Command, Option } from 'commander';
import { validate } from '@/lib/domain/validate';
import { previewOf } from '@/lib/services/reading/samples/page';
import { compare } from '@/lib/services/views/compare/compare';
import {
  CHANGED_ITEMS_FORMATS,
  type ChangedItemsFormat,
  downloadChangedItems,
} from '@/lib/services/views/compare/items';
import { changedItemsQuery } from '@/lib/services/views/compare/query';
import type { Comparison, MetricComparison } from '@/lib/services/views/compare/types';
import { columnFormat, DASH, formatCount, formatDifference, formatInterval, formatP } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { print, printStream, table } from '../output';

interface Options extends CommonOptions {
  items?: ChangedItemsFormat;
}

function metricRow({ id, judged, a, b, difference, ci, p, shared, verdict }: MetricComparison): string[] {
  const format = columnFormat([a.value, b.value, difference], id);
  const signed = (value?: number | null) => formatDifference(value, format);
  const figures = [
    format(a.value),
    format(b.value),
    signed(difference),
    formatInterval(ci, signed),
    formatP(p),
    formatCount(shared),
  ];
  return [judged ? `${id} (judge's opinion)` : id, ...figures, verdict.replace('_', ' ')];
}

function describe({ a, b, dataset, datasets, reasons, metrics, snapshot_diff }: Comparison): string[] {
  const others =
    datasets.length > 1 ? `, one of ${formatCount(datasets.length)} that they share; --dataset chooses` : '';
  const settings = snapshot_diff.map(({ path, a, b }) => [
    path,
    ...[a, b].map((value) => previewOf(value)?.replace(/\s+/g, ' ') ?? DASH),
  ]);
  const section = (header: string[], rows: string[][]) => (rows.length > 0 ? ['', ...table([header, ...rows])] : []);
  return [
    ...[
      `A: ${a.label}`,
      `B: ${b.label}`,
      ...(dataset === null ? [] : [`Dataset: ${dataset}${others}`]),
      '',
      ...reasons,
    ],
    ...section(['Metric', 'A', 'B', 'B minus A', '95% interval', 'p', 'Shared', 'Verdict'], metrics.map(metricRow)),
    ...section(['Setting', 'A', 'B'], settings),
  ];
}

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('test the difference between two tasks')
    .description('Compare two tasks on the items that they share. Differences are B minus A.')
    .argument('<a>', "the first task's id")
    .argument('<b>', "the second task's id")
    .option('--dataset <name>', 'default: the first shared one that has a goal, else the first')
    .option('--metric <id>', 'default: the deciding or primary metric')
    .addOption(
      new Option('--scope <scope>', "arm pools each task's repeats, as a ranking does").choices(['task', 'arm']),
    )
    .addOption(
      new Option('--items <format>', 'print the items that changed, with both outputs')
        .choices(CHANGED_ITEMS_FORMATS)
        .conflicts('json'),
    )
    .addOption(new Option('--change <kind>', 'with --items: only these').choices(['better', 'worse']))
    .addHelpText(
      'after',
      examples(
        'compare nightly-41 nightly-42',
        'compare nightly-41 nightly-42 --items csv --change worse > regressions.csv',
      ),
    )
    .action((a: string, b: string, options: Options) =>
      withStore(options.db, async (db) => {
        const query = validate(changedItemsQuery, { ...options, a, b });
        if (options.items) await printStream(await downloadChangedItems(db, query, options.items));
        else print(options, await compare(db, query), describe);
      }),
    );
}
