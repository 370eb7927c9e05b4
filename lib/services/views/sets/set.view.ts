import { z } from 'zod';
import { declareView } from '../declare';
import { offset, periodFields } from '../query-fields';
import { exportSet, SET_FORMATS } from './export';
import { setView, setViewSchema } from './set';

export default declareView({
  summary: 'Show a saved set, and how many of its items each arm has fixed',
  query: z.object({ name: z.string().describe("The set's name."), offset, ...periodFields }),
  answer: setViewSchema,
  run: (db, { name, ...query }) => setView(db, name, query),
  download: { formats: SET_FORMATS, make: (db, { name }, format) => exportSet(db, name, format) },
  command: {
    description:
      "Print a set's items, as CSV by default. `lm-eval` is the value of that harness's --samples, and `inspect` that of Inspect's --sample-id.",
    arguments: ['name'],
    examples: ['set export hard > hard.csv', 'set export hard --format lm-eval > samples.json'],
  },
});
