import type { z } from 'zod';
import type { Reader } from '@/db/executor';
import { reportOf } from '@/lib/services/reading/report/report';
import { reportSchema } from '@/lib/services/reading/report/types';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { openTaskWithin, reportOnSet, reportOnSetSchema } from '@/lib/services/reading/sets/task-within';
import { declareView, type Text } from '../declare';
import { reportMarkdown } from './markdown';
import { onSetRows } from './on-set';
import { reportOnSetQuery } from './query';
import { summariseReport } from './summary';

const answer = reportSchema.extend({ set: reportOnSetSchema.optional() });

async function run(db: Reader, { id, set }: z.output<typeof reportOnSetQuery>) {
  const opened = await openTaskWithin(db, id, set);
  return { ...(await reportOf(db, opened)), set: await reportOnSet(db, opened) };
}

function text({ set, ...report }: z.infer<typeof answer>): Text {
  if (set) return [...narrowingLines(set), '', onSetRows(set)];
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
  query: reportOnSetQuery,
  answer,
  run,
  download: {
    formats: ['md', 'json'],
    async make(db, query, format) {
      const report = await run(db, query);
      const text = format === 'md' ? reportMarkdown(report, report.set) : `${JSON.stringify(report, null, 2)}\n`;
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
