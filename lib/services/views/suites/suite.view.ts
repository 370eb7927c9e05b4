import { markdownText } from '@/lib/view/markdown';
import { declareView } from '../declare';
import { periodLine, RANKING_FORMATS } from '../goals/export';
import { suiteCsv, suiteMarkdown, suiteText } from '../goals/suite-export';
import { suiteQuery } from './query';
import { suite, suiteAnswerSchema } from './suite';

export default declareView({
  summary: 'Choose a system over many datasets at once',
  query: suiteQuery,
  answer: suiteAnswerSchema,
  run: (db, query) => suite(db, query),
  download: {
    formats: RANKING_FORMATS,
    async make(db, query, format) {
      const answer = await suite(db, query);
      const opening = `# Suite\n\n${markdownText([`${periodLine(answer)}.`, ...answer.notes].join(' '))}\n\n`;
      return {
        name: 'suite',
        notes: answer.notes,
        text: format === 'csv' ? suiteCsv(answer) : opening + suiteMarkdown(answer),
      };
    },
  },
  command: {
    description: 'Rank systems by their mean over a suite of datasets, test them against each other and recommend one.',
    examples: [
      'suite',
      'suite --datasets "mmlu,gsm8k,bbh_*" --baseline llama3-8b-bf16',
      'suite --weights mmlu:2 --format md',
    ],
    text: suiteText,
    notes: ({ notes }) => notes,
  },
});
