import { DASH, formatCount } from '@/lib/view/format';
import { declareView, type Text } from '../declare';
import { judgeAgreement } from './agreement';
import { agreementQuery } from './query';
import { type JudgeAgreement, judgeAgreementSchema } from './types';

const MOST_CHARACTERS = 100;

function text({ judge, dataset, against, reasons, n, classes, table, ...answer }: JudgeAgreement): Text {
  const rows = answer.disagreements.map(({ item, subset, judge, human, reasoning }) => [
    subset ? `${subset} / ${item}` : item,
    ...[String(judge), String(human), reasoning?.replace(/\s+/g, ' ').slice(0, MOST_CHARACTERS) ?? DASH],
  ]);
  return [
    `${judge} on ${dataset}`,
    ...reasons,
    ...(n > 0
      ? [
          '',
          `The judge (rows) against ${against} (columns):`,
          [['', ...classes], ...table.map((row, at) => [classes[at]!, ...row.map(formatCount)])],
        ]
      : []),
    ...(rows.length > 0
      ? [
          '',
          `Disagreements, ${rows.length} of ${formatCount(answer.disagreements_total)}:`,
          [['Item', 'Judge', 'Label', "Judge's reasoning"], ...rows],
        ]
      : []),
  ];
}

export default declareView({
  summary: "Measure a judge against people's labels, and correct its value",
  query: agreementQuery,
  answer: judgeAgreementSchema,
  run: judgeAgreement,
  command: {
    description:
      "Print how a judge's scores agree with people's marks or ratings: kappa or the rank correlation, the confusion table, the disagreements, and the value that people would have given the whole run.",
    examples: [
      'agreement --report nightly-42 --judge helpful --against reviews',
      'agreement --report nightly-42 --judge helpful --against human_helpful --json',
    ],
    text,
    notes: ({ notes }) => notes,
  },
});
