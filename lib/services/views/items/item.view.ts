import { declareView } from '../declare';
import { getItem } from './item';
import { itemQuery } from './query';
import { itemSchema } from './types';

export default declareView({
  summary: "Show one item's question and every arm's answer",
  query: itemQuery,
  answer: itemSchema,
  run: getItem,
});
