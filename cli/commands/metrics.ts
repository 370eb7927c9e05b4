import type { Command } from 'commander';
import { type Catalogue, catalogue } from '@/lib/services/views/catalogue/catalogue';
import type { CatalogueQuery } from '@/lib/services/views/catalogue/query';
import { DASH, formatCount, formatDays, plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withPeriodOptions, withStore } from '../common';
import { print, table } from '../output';

function describe({ metrics, period, scorings }: Catalogue): string[] {
  if (metrics.length === 0) return ['No metrics. Add results with: steelyard import PATH'];
  const rows = metrics.map(({ id, role, better, arms_in_period, recorded_on, description }) => [
    id,
    role,
    better ?? 'unknown',
    formatCount(arms_in_period),
    recorded_on.length === 1 ? recorded_on[0]!.dataset : plural(recorded_on.length, 'dataset'),
    description ?? DASH,
  ]);
  const days = formatDays(period.from, period.to) ?? 'all time';
  return [
    `Arms measured${scorings ? ' or scored' : ''}: ${days} (${period.zone}).`,
    '',
    ...table([['metric', 'role', 'better', 'arms', 'recorded on', 'what it measures'], ...rows]),
  ];
}

export function define(command: Command): void {
  withPeriodOptions(withCommonOptions(command))
    .summary('list the metrics and what they measure')
    .description('List every metric that an arm records or a goal decides on, with the arms measured in a period.')
    .option('--scorings', 'count rescored and judged arms too, by the day they were scored')
    .addHelpText('after', examples('metrics --period last-month', 'metrics --from 2026-10-01 --to 2026-10-31 --json'))
    .action(async (options: CommonOptions & CatalogueQuery) => {
      print(options, await withStore(options.db, (db) => catalogue(db, options)), describe);
    });
}
