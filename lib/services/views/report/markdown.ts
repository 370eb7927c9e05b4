import type { Report } from '@/lib/services/reading/report/types';
import { markdownTable, markdownText } from '@/lib/view/markdown';
import { summariseReport } from './summary';

/** A report for a pull request. */
export function reportMarkdown(report: Report): string {
  const { facts, coverage, metrics, notes } = summariseReport(report);
  const list = (lines: string[]) => lines.map((line) => `- ${markdownText(line)}\n`).join('');
  return [
    `## Evaluation report: ${markdownText(report.system)}\n`,
    markdownTable(metrics),
    ...(notes.length > 0 ? [list(notes)] : []),
    '### Coverage, in items\n',
    markdownTable(coverage),
    '### Record\n',
    list(facts.map(([label, value]) => `${label}: ${value}`)),
  ].join('\n');
}
