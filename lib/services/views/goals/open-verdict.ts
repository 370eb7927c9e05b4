/** The words for a decision that recommends nothing, and for the evidence behind any decision. */

import type { Doubt, Verdict } from '@/lib/domain/decision/types';
import { formatCount, listed, plural } from '@/lib/view/format';
import { validationClause } from '@/lib/view/validation-text';
import type { Wording } from './arm-reason';

const MOST_NAMED = 3;

function named(rivals: readonly Verdict<unknown>[]): string {
  const labels = rivals.map(({ arm }) => arm.label);
  if (labels.length <= MOST_NAMED) return listed(labels);
  return listed([...labels.slice(0, MOST_NAMED - 1), plural(labels.length - MOST_NAMED + 1, 'other arm')]);
}

/** The headline. Where there is a leader, it follows that arm's label. */
export function openClaim({ decision, metric, format }: Wording): string {
  const { leader, withheld, open, verdicts } = decision;
  const value = format(leader?.arm.value);
  const leads = `leads on ${metric.id} with ${value}, but nothing is recommended`;
  switch (withheld) {
    case 'not_shown':
      return `${verdicts[1]!.rank === 1 ? 'shares the lead' : 'is in front'} on ${metric.id} with ${value}, but the verdict is open: ${named(open!.rivals)} ${open!.rivals.length === 1 ? 'is' : 'are'} not ruled out.`;
    case 'value_alone':
      return `${leads}: its value comes with no usable per-item scores, n or standard error, so its lead cannot be tested.`;
    case 'unvalidated_judge':
      return `${leads}: the scores are the opinion of a judge that was ${validationClause(metric)}.`;
    case 'chosen_items':
      return `${verdicts[1]?.rank === 1 ? 'shares the lead' : 'is in front'} on this set's items with ${value} on ${metric.id}. Nothing is recommended, because they were chosen and do not stand for the dataset.`;
    case 'no_rival':
      return `has ${value} on ${metric.id}, but nothing is recommended: it has no measured rival.`;
    case 'passed_nothing':
      return `has ${value} on ${metric.id}, and nothing is recommended: no arm in the running passed any item.`;
    case 'all_out':
      return verdicts.some(({ arm }) => arm.value !== null || !arm.finished)
        ? 'Nothing is recommended, because every arm is out.'
        : `No arm here has a value for ${metric.id}.`;
    default:
      return metric.better === 'neutral'
        ? `No arm leads: ${metric.id} is a description, with no better direction.`
        : `No arm leads until you say whether higher or lower is better for ${metric.id}.`;
  }
}

function outlook({ rivals, itemsNeeded, growth }: Doubt<unknown>): string {
  if (itemsNeeded !== null) return `About ${formatCount(itemsNeeded)} items in all would settle it, if the gaps hold.`;
  if (growth !== null)
    return `About ${formatCount(Math.max(2, growth))} times as many items would settle it, if the gaps hold.`;
  const untested = rivals.filter(({ contest }) => !contest);
  return untested.length > 0
    ? `It stays open while ${named(untested)} cannot be tested.`
    : 'More items like these would not settle it; a wider margin could.';
}

/** What is at stake in an open verdict, and what would settle it. */
export function openGrounds({ decision: { open, withheld, margin }, format }: Wording): string[] {
  if (withheld === 'value_alone')
    return [
      'A share of items can be tested once their number is known. The definitions take it, as datasets: { NAME: { items: N } }.',
    ];
  if (!open) return [];
  const behind = open.rivals.filter(({ standing }) => standing.status === 'behind').length;
  return [
    ...(withheld === 'not_shown' ? [] : [`Nor would the scores rule out ${named(open.rivals)}.`]),
    // The table would otherwise seem to contradict the headline.
    ...(behind > 0
      ? [`Of those, ${plural(behind, 'is', 'are')} marked as behind, but ruling an arm out takes a stricter test.`]
      : []),
    open.atStake === null
      ? 'There is too little evidence to say how much choosing it could give up.'
      : `Choosing it could give up at most ${format(open.atStake)}, where the margin allows ${format(margin)}.`,
    withheld === 'not_shown' ? outlook(open) : 'More items alone would not bring a recommendation.',
  ];
}

/** Names the evidence, and the arms that had none. */
export function evidenceSentences({ decision: { evidence, verdicts, recommended } }: Wording): string[] {
  const contests = verdicts.flatMap(({ contest }) => contest ?? []);
  const clusters = contests.find((contest) => contest.clusters !== null)?.clusters;
  const inClusters = clusters ? `, and allow for ${plural(clusters, 'cluster')} of items` : '';
  const some = contests.some((contest) => contest.evidence === 'paired') ? 'Some' : 'The';
  const untested = recommended ? verdicts.filter(({ standing }) => standing.status === 'untested') : [];
  return [
    evidence === 'paired' && `The tests are paired item by item${inClusters}.`,
    evidence === 'unpaired' && `${some} tests are unpaired, from each arm's n or standard error${inClusters}.`,
    untested.length > 0 &&
      `${named(untested)} could not be tested, and ${untested.length === 1 ? 'trails' : 'trail'} by more than the margin.`,
  ].filter((sentence) => sentence !== false);
}
