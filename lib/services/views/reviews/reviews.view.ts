import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { openTask } from '@/lib/services/reading/task/open-task';
import { declareView } from '../declare';
import { optional } from '../query-fields';
import { reportQuery } from '../report/query';
import { taskReviews, taskReviewsSchema } from './reviews';
import { reviewsCsv, reviewsMarkdown, reviewsText } from './words';

const query = reportQuery.extend({
  history: optional(z.stringbool()).describe('List every change, and not only the marks that stand.'),
});

const run = async (db: Reader, { id, history }: z.output<typeof query>) =>
  taskReviews(db, await openTask(db, id), history);

export default declareView({
  summary: "List a task's reviews, and its values as they correct them",
  query,
  answer: taskReviewsSchema,
  run,
  download: {
    formats: ['csv', 'md'],
    async make(db, asked, format) {
      const answer = await run(db, asked);
      return {
        name: `${answer.report_id}-reviews`,
        text: format === 'csv' ? reviewsCsv(answer) : reviewsMarkdown(answer),
      };
    },
  },
  command: {
    description:
      "Print the marks and notes on a task's samples, and its corrected values beside the recorded ones. The report itself never changes.",
    arguments: ['id'],
    examples: [
      'reviews nightly-42',
      'reviews nightly-42 --format md',
      'reviews nightly-42 --import failures.csv --author ops',
    ],
    text: reviewsText,
  },
});
