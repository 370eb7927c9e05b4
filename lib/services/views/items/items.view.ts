import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { DASH, formatCount, formatFraction } from '@/lib/view/format';
import { declareView, type Text } from '../declare';
import { downloadItems, listItems } from './items';
import { itemsQuery } from './query';
import { type Items, itemsSchema } from './types';
import { itemsHeadline } from './words';

function text(answer: Items): Text {
  const { items, total, offset, arms_total } = answer;
  if (arms_total === 0) return [];
  const rows = items.map(({ subset, item, failed, arms, flaky, same_wrong, question }) => [
    ...[subset ?? DASH, item, formatFraction(failed, arms), formatCount(flaky), same_wrong ? 'yes' : ''],
    ...(question ? [question.replace(/\s+/g, ' ')] : []),
  ]);
  const asked = items.some(({ question }) => question) ? ['Question'] : [];
  const rest = total - offset - items.length;
  return [
    ...narrowingLines(answer.set),
    itemsHeadline(answer),
    ...(rows.length > 0 ? ['', [['Subset', 'Item', 'Arms that fail', 'Flaky', 'Same answer', ...asked], ...rows]] : []),
    ...(rest > 0 ? ['', `${formatCount(rest)} more follow. --format csv prints them all.`] : []),
  ];
}

export default declareView({
  summary: "List a dataset's items against its arms, hardest first",
  query: itemsQuery,
  answer: itemsSchema,
  run: listItems,
  download: { formats: ['csv', 'jsonl'], make: downloadItems },
  command: {
    description: 'List the items that the arms of a dataset share, with how many arms fail each, hardest first.',
    examples: [
      'items --dataset mmlu --show same-wrong --questions',
      'items --dataset mmlu --show only-fails --arm small',
    ],
    text,
    notes: ({ notes }) => notes,
  },
});
