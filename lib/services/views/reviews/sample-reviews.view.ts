import { z } from 'zod';
import { reviewedSamples, sampleReviewsOf, sampleReviewsSchema } from '@/lib/services/reading/reviews/marks';
import { sampleFilter } from '@/lib/services/reading/samples/query';
import { judgedRuns } from '@/lib/services/reading/samples/selection';
import { openTask } from '@/lib/services/reading/task/open-task';
import { declareView } from '../declare';
import { reportQuery } from '../report/query';

export default declareView({
  summary: "Show one sample's marks and their history",
  query: reportQuery.extend({
    position: z.coerce.number().int(),
    dataset: sampleFilter.shape.dataset.describe("The default is the task's first."),
  }),
  answer: sampleReviewsSchema,
  async run(db, { id, position, dataset }) {
    const [judged] = judgedRuns(await openTask(db, id), { dataset });
    return sampleReviewsOf(judged && (await reviewedSamples(db, judged.open, [position])).get(position));
  },
});
