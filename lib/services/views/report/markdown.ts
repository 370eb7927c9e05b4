import type { Report } from '@/lib/services/reading/report/types';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import type { ReportOnSet } from '@/lib/services/reading/sets/task-within';
import { markdownTable, markdownText } from '@/lib/view/markdown';
import { onSetRows } from './on-set';
import { summariseReport } from './summary';

/** A report for a pull request. */
export function reportMarkdown(report: Report, set?: ReportOnSet): string {
  const { facts, coverage, metrics, notes } = summariseReport(report);
  const list = (lines: string[]) => lines.map((line) => `- ${markdownText(line)}\n`).join('');
  return [
    `## Evaluation report: ${markdownText(report.system)}\n`,
    ...(set ? [list(narrowingLines(set)), markdownTable(onSetRows(set)), '### The whole run\n'] : []),
    markdownTable(metrics),
    ...(notes.length > 0 ? [list(notes)] : []),
    '### Coverage, in items\n',
    markdownTable(coverage),
    '### Record\n',
    list(facts.map(([label, value]) => `${label}: ${value}`)),
  ].join('\n');
}
