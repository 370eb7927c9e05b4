import { getReport } from '@/lib/services/reading/report/report';
import { type Report, reportSchema } from '@/lib/services/reading/report/types';
import { declareView, type Text } from '../declare';
import { reportMarkdown } from './markdown';
import { reportQuery } from './query';
import { summariseReport } from './summary';

function text(report: Report): Text {
  const { facts, coverage, metrics, notes } = summariseReport(report);
  return [
    [['System', report.system], ...facts],
    '',
    coverage,
    '',
    metrics,
    ...(notes.length > 0 ? ['', ...notes] : []),
  ];
}

export default declareView({
  summary: "Show a task's report",
  query: reportQuery,
  answer: reportSchema,
  run: (db, { id }) => getReport(db, id),
  download: {
    formats: ['md', 'json'],
    async make(db, { id }, format) {
      const report = await getReport(db, id);
      const text = format === 'md' ? reportMarkdown(report) : `${JSON.stringify(report, null, 2)}\n`;
      const partial = report.status === 'running';
      return { name: `${report.report_id}-report${partial ? '-partial' : ''}`, text, partial };
    },
  },
  command: {
    description:
      "Print a task's report: its configuration, coverage, metrics and judges. JSON also has the whole snapshot and every subset, and Markdown suits a pull request.",
    arguments: ['id'],
    examples: ['report nightly-42', 'report nightly-42 --format md > report.md'],
    text,
  },
});
