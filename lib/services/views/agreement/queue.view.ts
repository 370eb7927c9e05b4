import { declareView } from '../declare';
import { queueQuery } from './query';
import { downloadQueue, nextInQueue } from './queue';
import { queueSchema } from './types';

export default declareView({
  summary: "Draw a judge's samples at random, without its verdicts",
  query: queueQuery,
  answer: queueSchema,
  run: nextInQueue,
  download: { formats: ['csv', 'jsonl'], make: downloadQueue },
  command: {
    description:
      "Print a sheet of samples for people to label, drawn at random and without the judge's verdicts. With --json, print the next sample that has no label.",
    examples: ['queue --report nightly-42 --judge helpful --count 60 > to-label.csv'],
  },
});
