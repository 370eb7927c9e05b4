import { limitDirection } from '@/lib/domain/decision/eligibility';
import { SIGNIFICANCE } from '@/lib/domain/decision/significance';
import type { Decision, Exclusion, Verdict } from '@/lib/domain/decision/types';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import { NO_WORSE_LEVEL } from '@/lib/stats/no-worse';
import { columnFormat, formatCount, formatPercent, pClause, plural, type ValueFormat } from '@/lib/view/format';
import type { Axis } from './types';

/** What sentences about one group's decision draw on. */
export interface Wording {
  decision: Decision<unknown>;
  metric: MetricChoice;
  format: ValueFormat;
  axes: Omit<Axis, 'frontier'>[];
  minItems: number;
  minCoverage: number;
}

const UNTESTED = {
  no_direction: 'Not ranked, because the metric has no better direction.',
  value_alone:
    'Ranked by its reported value. It has no usable per-item scores, n or standard error, so it cannot be tested.',
  leader_alone: 'It cannot be tested against the leader, which has no usable per-item scores, n or standard error.',
  no_test:
    'It cannot be tested against the leader, because they share no item, or only one cluster, and have no standard errors.',
};

export const UNALIGNED_REPEATS =
  'It is not known which items of its repeats are the same, so their values are averaged and add no certainty.';

/** Why an arm has its status. */
export function armReason(verdict: Verdict<unknown>, wording: Wording): string {
  const unchecked = verdict.unchecked.map((axis) => ` Its limit on ${wording.axes[axis]!.label} could not be checked.`);
  return statusReason(verdict, wording) + unchecked.join('');
}

function statusReason(verdict: Verdict<unknown>, wording: Wording): string {
  const { standing, contest, itemsNeeded } = verdict;
  if (standing.status === 'out') return exclusionReason(verdict, standing, wording);
  if (standing.status === 'untested') return UNTESTED[standing.cause];
  if (standing.status === 'leader') {
    return wording.decision.verdicts[1]?.rank === 1 ? 'Shares the best value.' : 'Has the best value.';
  }
  if (standing.cause === 'identical')
    return 'Scores the same as the leader on every item, and shown to be within the margin.';
  if (standing.cause === 'passed_nothing') return 'It passed no item, so it is not recommended.';

  const { difference, shared, partial, p } = contest!;
  const lead = wording.metric.better === 'lower' ? -difference : difference;
  const size = wording.format(Math.abs(difference));
  const gap = lead === 0 ? 'Level with the leader' : `${size} ${lead < 0 ? 'behind' : 'ahead of'} the leader`;
  const grounds = shared === null ? ', unpaired' : partial ? ` on the ${plural(shared, 'item')} that they share` : '';
  const opening = contest!.identical ? 'Scores the same as the leader on every item' : gap + grounds;
  if (standing.status === 'contender') return `${opening}, and shown to be within the margin.`;
  if (standing.status === 'behind') return `${opening}, which is significant (${pClause(p)}).`;
  const wider =
    verdict.arm.n === null
      ? 'More items or a wider margin could settle it.'
      : 'More items like these would not settle it; a wider margin could.';
  const outlook =
    itemsNeeded === null ? wider : `About ${formatCount(itemsNeeded)} items in all would settle this arm's place.`;
  return `${opening}: ${doubt(verdict)}. ${outlook}`;
}

function doubt({ standing, contest, blocker }: Verdict<unknown>): string {
  const { p, pNoWorse, fewest } = contest!;
  if (standing.cause === 'too_few_items') return `too few items to call a tie, which takes ${formatCount(fewest)}`;
  if (standing.cause === 'other_rival')
    return `within the margin of the leader, but not shown to be of ${blocker!.label}`;
  // The p-values shown are unadjusted, so one of them may look small enough.
  const isCorrected = p <= SIGNIFICANCE || pNoWorse! <= NO_WORSE_LEVEL;
  return `not shown to be worse, nor to be within the margin${isCorrected ? ', given how many arms are tested' : ''}`;
}

function exclusionReason({ arm }: Verdict<unknown>, exclusion: Exclusion, wording: Wording): string {
  switch (exclusion.cause) {
    case 'unfinished':
      return 'Unfinished: none of its runs is complete.';
    case 'not_measured':
      return `It has no value for ${wording.metric.id}.`;
    case 'min_items':
      return `Scored on ${plural(arm.n!, 'item')}, and the goal needs ${formatCount(wording.minItems)}.`;
    case 'min_coverage':
      return `Scored on ${formatCount(arm.n)} of ${plural(wording.decision.largestN, 'item')}, under the ${formatPercent(wording.minCoverage)} coverage needed.`;
  }
  const axis = wording.axes[exclusion.axis]!;
  const { value, limit: bound = axis.limit_value } = arm.weighed[exclusion.axis]!;
  const format = columnFormat([value, bound], axis.metric);
  const own = `Its ${axis.label} of ${format(value)}`;
  const limit = format(bound);
  return exclusion.cause === 'baseline'
    ? `${own} is significantly worse than the baseline's ${limit} (${pClause(exclusion.p)}).`
    : `${own} is ${limitDirection(axis) === 'higher' ? 'under' : 'over'} the limit of ${limit}.`;
}
