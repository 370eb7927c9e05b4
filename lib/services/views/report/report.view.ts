import type { z } from 'zod';
import type { Reader } from '@/db/executor';
import { isDemoStore } from '@/db/queries/state';
import { reportOf } from '@/lib/services/reading/report/report';
import { reportSchema } from '@/lib/services/reading/report/types';
import { samplePage } from '@/lib/services/reading/samples/page';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { openTaskWithin, reportOnSet, reportOnSetSchema } from '@/lib/services/reading/sets/task-within';
import { HAND_OVER_FORMATS, type HandOverFormat, writeDocument } from '@/lib/view/document/write';
import { declareView, type Text } from '../declare';
import { SAMPLES_QUOTED, samplesField } from '../query-fields';
import { reportCsv, reportDocument } from './export';
import { onSetRows } from './on-set';
import { reportOnSetQuery } from './query';
import { summariseReport } from './summary';
import { reportView } from './view';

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

const query = reportOnSetQuery.extend({ samples: samplesField });

async function fileOf(db: Reader, { id, set, samples }: z.output<typeof query>, format: HandOverFormat | 'json') {
  if (format === 'json' || format === 'csv') {
    const report = await run(db, { id, set });
    return { report, text: format === 'csv' ? reportCsv(report, report.set) : `${JSON.stringify(report, null, 2)}\n` };
  }
  const opened = await openTaskWithin(db, id, set);
  const view = await reportView(db, set ? await openTaskWithin(db, id, undefined) : opened);
  const first = { show: 'failures', page: 1, per_page: SAMPLES_QUOTED } as const;
  const failures = samples ? await samplePage(db, opened, first) : undefined;
  const document = reportDocument(view, await reportOnSet(db, opened), failures);
  return { report: view.report, text: writeDocument(document, format, await isDemoStore(db)), isQuoted: samples };
}

export default declareView({
  summary: "Show a task's report",
  query,
  answer,
  run,
  download: {
    formats: [...HAND_OVER_FORMATS, 'json'],
    async make(db, asked, format) {
      const { report, text, isQuoted } = await fileOf(db, asked, format);
      const partial = report.status === 'running';
      return {
        name: `${report.report_id}-report${isQuoted ? '-with-samples' : ''}${partial ? '-partial' : ''}`,
        text,
        partial,
      };
    },
  },
  command: {
    description:
      "Print a task's report: its configuration, coverage, metrics and judges. JSON also has the whole snapshot and every subset, Markdown suits a pull request, and HTML a reader with no access to the server.",
    arguments: ['id'],
    examples: ['report nightly-42', 'report nightly-42 --format md > report.md'],
    text,
  },
});
