import { sampleFilter } from '@/lib/services/reading/samples/query';
import { openTask } from '@/lib/services/reading/task/open-task';
import { formatCount } from '@/lib/view/format';
import { declareView, type Text } from '../declare';
import { taskId } from '../query-fields';
import { explain } from './explain';
import { type Explanation, explanationSchema } from './types';

function text({ findings, confusions, partial }: Explanation): Text {
  const isMixed = new Set([...findings, ...confusions].map(({ dataset }) => dataset)).size > 1;
  return [
    ...(partial ? ['The task is still running, so these may change.'] : []),
    ...(findings.length === 0 ? ['Nothing stands out.'] : []),
    ...findings.map(({ dataset, text }) => (isMixed ? `${dataset}: ${text}` : text)),
    ...confusions.flatMap(({ dataset, classes, counts }) => [
      '',
      `Expected (rows) against answered (columns) on ${dataset}:`,
      [['expected', ...classes, 'other'], ...counts.map((row, at) => [classes[at]!, ...row.map(formatCount)])],
    ]),
  ];
}

export default declareView({
  summary: "Say what a task's failures have in common",
  query: sampleFilter
    .pick({ dataset: true, metric: true, fails_below: true, fails_above: true })
    .extend({ id: taskId }),
  answer: explanationSchema,
  run: async (db, { id, ...judging }) => explain(db, await openTask(db, id), judging),
  command: {
    description:
      "Print what a task's failures have in common: recurring outputs and errors, constant, empty and cut answers, weak subsets and tags, and confused classes. It works while the task runs.",
    arguments: ['id'],
    examples: ['explain nightly-42', 'explain nightly-42 --metric f1 --fails-below 0.5 --json'],
    text,
    notes: ({ notes }) => notes,
  },
});
