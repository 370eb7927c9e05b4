import type { z } from 'zod';
import type { Reader } from '@/db/executor';
import { isDemoStore } from '@/db/queries/state';
import { outlineOf } from '@/lib/services/reading/report/report';
import { reportSchema } from '@/lib/services/reading/report/types';
import { samplePage } from '@/lib/services/reading/samples/page';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import {
  openTaskWithin,
  reportOnSet,
  reportOnSetSchema,
  type TaskInSet,
} from '@/lib/services/reading/sets/task-within';
import { openTask } from '@/lib/services/reading/task/open-task';
import { HAND_OVER_FORMATS, type HandOverFormat, writeDocument } from '@/lib/view/document/write';
import { declareView, type Text } from '../declare';
import { SAMPLES_QUOTED, samplesField } from '../query-fields';
import { chartedValues, reportDocument } from './export';
import { reportCsv, reportJson } from './files';
import { onSetRows } from './on-set';
import { reportOnSetQuery } from './query';
import { summariseReport } from './summary';
import { reportView } from './view';

const answer = reportSchema.extend({ set: reportOnSetSchema.optional() });

async function run(db: Reader, { id, set }: z.output<typeof reportOnSetQuery>) {
  const opened = await openTaskWithin(db, id, set);
  return { ...(await outlineOf(db, opened)), set: await reportOnSet(db, opened) };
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

async function documentOf(db: Reader, opened: TaskInSet, format: Exclude<HandOverFormat, 'csv'>, isQuoted?: boolean) {
  const whole = opened.located ? await openTask(db, opened.task.id) : opened;
  const view = await reportView(db, whole);
  const first = { show: 'failures', page: 1, per_page: SAMPLES_QUOTED } as const;
  const failures = isQuoted ? await samplePage(db, opened, first) : undefined;
  const charted = await chartedValues(db, whole, view);
  const document = reportDocument(view, charted, await reportOnSet(db, opened), failures);
  return writeDocument(document, format, await isDemoStore(db));
}

export default declareView({
  summary: "Show a task's report",
  query,
  answer,
  run,
  async *answerText(db, { id, set }) {
    yield* reportJson(db, await openTaskWithin(db, id, set));
  },
  download: {
    formats: [...HAND_OVER_FORMATS, 'json'],
    async make(db, { id, set, samples }, format) {
      const opened = await openTaskWithin(db, id, set);
      const isDocument = format !== 'json' && format !== 'csv';
      const partial = opened.task.status === 'running';
      const name = `${opened.task.id}-report${isDocument && samples ? '-with-samples' : ''}${partial ? '-partial' : ''}`;
      if (isDocument) return { name, partial, text: await documentOf(db, opened, format, samples) };
      return { name, partial, text: format === 'csv' ? reportCsv(db, opened) : reportJson(db, opened, 2) };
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
