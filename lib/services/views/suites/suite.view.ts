import { isDemoStore } from '@/db/queries/state';
import { HAND_OVER_FORMATS, writeDocument } from '@/lib/view/document/write';
import { plural } from '@/lib/view/format';
import { declareView } from '../declare';
import { circumstances } from '../goals/export';
import { suiteBlocks } from '../goals/suite-document';
import { suiteCsv, suiteText } from '../goals/suite-export';
import { suiteQuery } from './query';
import { suite, suiteAnswerSchema } from './suite';

export default declareView({
  summary: 'Choose a system over many datasets at once',
  query: suiteQuery,
  answer: suiteAnswerSchema,
  run: (db, query) => suite(db, query),
  download: {
    formats: HAND_OVER_FORMATS,
    async make(db, query, format) {
      const answer = await suite(db, query);
      const title = `Which system, over ${plural(answer.datasets.length, 'dataset')}`;
      return {
        name: 'suite',
        notes: answer.notes,
        text:
          format === 'csv'
            ? suiteCsv(answer)
            : writeDocument(
                { title, blocks: [...circumstances(answer, answer.systems), ...suiteBlocks(answer)] },
                format,
                await isDemoStore(db),
              ),
      };
    },
  },
  command: {
    description: 'Rank systems by their mean over a suite of datasets, test them against each other and recommend one.',
    examples: [
      'suite',
      'suite --datasets "mmlu,gsm8k,bbh_*" --baseline llama3-8b-bf16',
      'suite --weights mmlu:2 --format html > suite.html',
    ],
    text: suiteText,
    notes: ({ notes }) => notes,
  },
});
