import { csvFile } from '@/lib/view/csv';
import { DASH, formatCount, formatDays, plural } from '@/lib/view/format';
import { declareView, type Text } from '../declare';
import { type Catalogue, catalogue, catalogueSchema } from './catalogue';
import { catalogueQuery } from './query';

function text({ metrics, period, scorings }: Catalogue): Text {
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
    [['metric', 'role', 'better', 'arms', 'recorded on', 'what it measures'], ...rows],
  ];
}

function csv({ metrics }: Catalogue): string {
  const rows = metrics.map((own) => [
    ...[own.id, own.role, own.better, own.kind, own.description, own.arms_in_period],
    ...[own.recorded_on.map(({ dataset }) => dataset), own.decides, own.weighs].map((names) => names.join('; ')),
  ]);
  return csvFile('metric role better kind description arms_in_period recorded_on decides weighs'.split(' '), rows);
}

export default declareView({
  summary: 'List the metrics and what they measure',
  query: catalogueQuery,
  answer: catalogueSchema,
  run: catalogue,
  download: {
    formats: ['csv'],
    make: async (db, query) => ({ name: 'metrics', text: csv(await catalogue(db, query)) }),
  },
  command: {
    description: 'List every metric that an arm records or a goal decides on, with the arms measured in a period.',
    examples: ['metrics --period last-month', 'metrics --from 2026-10-01 --to 2026-10-31 --json'],
    text,
  },
});
