import { type Command, Option } from 'commander';
import { STRATEGY_SHARES } from '@/lib/domain/decision/strategies';
import { validate } from '@/lib/domain/validate';
import {
  exportRanking,
  periodLine,
  RANKING_FORMATS,
  type RankingFormat,
  rankingRows,
} from '@/lib/services/views/goals/export';
import { goalQuery } from '@/lib/services/views/goals/query';
import type { Breakdown, GoalView } from '@/lib/services/views/goals/types';
import { datasetView, goalView } from '@/lib/services/views/goals/view';
import { columnFormat, DASH, formatCount } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withPeriodOptions, withStore } from '../common';
import { note, print, printStream, table } from '../output';

interface Options extends CommonOptions {
  dataset?: boolean;
  format?: RankingFormat;
}

function breakdownLines({ by, arms, rows }: Breakdown, metric: string): string[] {
  const format = columnFormat(
    rows.flatMap(({ cells }) => cells.map((cell) => cell?.value)),
    metric,
  );
  const lines = rows.map(({ name, depth, cells }) => [
    '  '.repeat(depth) + name,
    ...cells.map((cell) => (cell ? `${format(cell.value)} (n ${formatCount(cell.n)})` : DASH)),
  ]);
  return ['', ...table([[by, ...arms], ...lines])];
}

function describe(view: GoalView): string[] {
  return [
    `${view.title}. ${periodLine(view)}.`,
    ...view.groups.flatMap((group) => [
      ...['', group.title, ...group.reasons, ...(group.separate_because ? [group.separate_because] : []), ''],
      ...table(rankingRows(group)),
      ...(group.breakdown ? breakdownLines(group.breakdown, group.metric.id) : []),
    ]),
  ];
}

export function define(command: Command): void {
  withPeriodOptions(withCommonOptions(command))
    .summary('say which arm to ship, and why')
    .description(
      "Rank a goal's arms, test them against the leader and recommend one. The what-if options change nothing in the store.",
    )
    .argument('<id>', "the goal's id")
    .option('--dataset', 'take the id as a dataset, ranked on its primary metric')
    .option('--metric <id>', 'what if this metric decided')
    .addOption(
      new Option('--strategy <name>', 'what if the margin followed this strategy').choices(
        Object.keys(STRATEGY_SHARES),
      ),
    )
    .option('--margin <number>', "what if this were the margin, on the metric's scale")
    .option('--limits <list>', 'what if these were limits, as latency_ms:2000,false_alarm:baseline,cost_usd:none')
    .option('--baseline <name>', 'what if this system or report were the baseline')
    .option('--by <part>', 'break the metric down by subset or tag:NAME')
    .addOption(new Option('--format <format>', 'print the table as a file').choices(RANKING_FORMATS).conflicts('json'))
    .addHelpText(
      'after',
      examples(
        'goal news-topics',
        'goal news-topics --strategy frugal --period 30d',
        'goal --dataset gsm8k --format md',
      ),
    )
    .action((id: string, options: Options) =>
      withStore(options.db, async (db) => {
        const view = await (options.dataset ? datasetView : goalView)(db, id, validate(goalQuery, options));
        for (const text of view.notes) note(text);
        if (options.format) await printStream([exportRanking(view, options.format)]);
        else print(options, view, describe);
      }),
    );
}
