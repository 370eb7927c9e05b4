import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { plural } from '@/lib/view/format';
import type { Text } from '../declare';
import { breakdownRows } from './breakdown-export';
import { periodLine, rankingRows } from './export';
import { suiteText } from './suite-export';
import type { GoalView } from './types';

export function rankingText(view: GoalView): Text {
  if (view.suite) return [`${view.title}. ${periodLine(view)}.`, '', ...suiteText(view.suite)];
  return [
    `${view.title}. ${periodLine(view)}.`,
    ...narrowingLines(view.set),
    ...view.groups.flatMap((group) => [
      ...['', group.title, ...group.reasons, ...(group.separate_because ? [group.separate_because] : []), ''],
      rankingRows(group),
      ...(group.unpriced.length > 0
        ? [
            '',
            `${plural(group.unpriced.length, 'system records', 'systems record')} tokens but no cost. To weigh it, add to the definitions: systems: { ${JSON.stringify(group.unpriced[0])}: { price: { input: …, output: … } } }`,
          ]
        : []),
      ...(group.breakdown ? ['', breakdownRows(group.breakdown, group.metric.id)] : []),
    ]),
  ];
}
