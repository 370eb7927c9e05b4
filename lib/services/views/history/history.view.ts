import { declareView } from '../declare';
import { history } from './history';
import { historyQuery } from './query';
import { historyText } from './text';
import { historySchema } from './types';

export default declareView({
  summary: "Show a system's scores run by run, and where they changed",
  query: historyQuery,
  answer: historySchema,
  run: history,
  command: {
    description:
      "Show a system's scores by training step or by date, its best checkpoint, and where they really changed.",
    arguments: ['system'],
    examples: ['history support-bot --period 30d', 'history my-run --dataset gsm8k --with my-other-run'],
    text: historyText,
    notes: ({ notes }) => notes,
  },
});
