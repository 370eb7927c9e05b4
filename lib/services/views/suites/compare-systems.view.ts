import { CSV_BOM, csvRows } from '@/lib/view/csv';
import { columnFormat, formatDifference, formatInterval, formatP } from '@/lib/view/format';
import { markdownTable, markdownText } from '@/lib/view/markdown';
import { declareView } from '../declare';
import { compareSystems } from './compare-systems';
import { systemsQuery } from './query';
import { type DifferenceFigures, type SystemsComparison, systemsComparisonSchema } from './systems-types';

function table({ mean, columns }: SystemsComparison): string[][] {
  const row = (name: string, metric: string, { a, b, difference, ci, p, verdict }: DifferenceFigures) => {
    const format = columnFormat([a, b, difference], metric);
    const signed = (value?: number | null) => formatDifference(value, format);
    return [name, metric, format(a), format(b), signed(difference), formatInterval(ci, signed), formatP(p), verdict];
  };
  return [
    ['Dataset', 'Metric', 'A', 'B', 'B minus A', '95% interval', 'p', 'Verdict'],
    ...(mean ? [row('Mean', '', mean)] : []),
    ...columns.map((own) => row(own.part_of === null ? own.name : `  ${own.name}`, own.metric.id, own)),
  ];
}

function asCsv({ a, b, mean, columns }: SystemsComparison): string {
  const figures = (own: DifferenceFigures) => [
    own.a,
    own.b,
    own.difference,
    own.ci?.[0],
    own.ci?.[1],
    own.p,
    own.evidence,
    own.verdict,
    a.label,
    b.label,
  ];
  return (
    CSV_BOM +
    csvRows([
      'dataset part_of metric share a b difference ci_low ci_high p evidence verdict label_a label_b'.split(' '),
      ...(mean ? [['(mean)', null, null, 1, ...figures(mean)]] : []),
      ...columns.map((own) => [own.name, own.part_of, own.metric.id, own.share, ...figures(own)]),
    ])
  );
}

function asMarkdown(comparison: SystemsComparison): string {
  const { a, b, reasons } = comparison;
  const sides = `- A: ${markdownText(a.label)}\n- B: ${markdownText(b.label)}`;
  return `# Comparison\n\n${sides}\n\n${markdownText(reasons.join(' '))}\n\n${markdownTable(table(comparison))}`;
}

export default declareView({
  summary: 'Compare two systems on every dataset that they share',
  query: systemsQuery,
  answer: systemsComparisonSchema,
  run: compareSystems,
  download: {
    formats: ['csv', 'md'],
    async make(db, query, format) {
      return { name: 'comparison', text: (format === 'csv' ? asCsv : asMarkdown)(await compareSystems(db, query)) };
    },
  },
  command: {
    description:
      'Compare two systems, or two tasks, on every dataset that they share and on their mean. Differences are B minus A.',
    arguments: ['a', 'b'],
    examples: ['compare-systems llama3-8b-bf16 llama3-8b-w4g128', 'compare-systems nightly-41 nightly-42 --format md'],
    text: (own) => [
      `A: ${own.a.label}`,
      `B: ${own.b.label}`,
      '',
      ...own.reasons,
      ...(own.columns.length > 0 ? ['', table(own)] : []),
    ],
  },
});
