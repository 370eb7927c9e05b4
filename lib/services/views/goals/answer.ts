import { areAlike } from '@/lib/domain/decision/eligibility';
import { bestFirst } from '@/lib/domain/decision/order';
import type { ArmFigures, Choice, Verdict } from '@/lib/domain/decision/types';
import { columnFormat, formatCount, formatPercent, listed, plural } from '@/lib/view/format';
import { validationClause } from '@/lib/view/validation-text';
import type { Wording } from './arm-reason';
import { evidenceSentences, openClaim, openGrounds } from './open-verdict';
import type { ArmStatus, Axis, Group, Saving } from './types';

/** What the recommended arm changes against the leader and the baseline, where it is neither. */
export function savingsOf({ decision, axes }: Wording, baseline: ArmFigures<unknown> | null): Saving[] {
  const chosen = decision.recommended?.verdict.arm;
  const rivals = [
    ['leader', decision.leader?.arm],
    ['baseline', baseline],
  ] as const;
  return rivals.flatMap(([against, rival]) => {
    if (!chosen || !rival || rival === chosen) return [];
    const changes = axes.flatMap(({ metric, label }, axis) => {
      const [from, to] = [rival.weighed[axis]!.value, chosen.weighed[axis]!.value];
      if (from === null || to === null || !areAlike(rival.weighed[axis]!, chosen.weighed[axis]!)) return [];
      return { metric, label, from, to, change: from === 0 ? null : (to - from) / Math.abs(from) };
    });
    return {
      against,
      label: rival.label,
      difference: rival.value === null ? null : chosen.value! - rival.value,
      axes: changes,
    };
  });
}

/** The decision in plain sentences: all of them as `reasons`, and in parts for a page, which sets the figures itself. */
export function answer(
  wording: Wording,
  savings: readonly Saving[],
  notes: string[],
): Pick<Group, 'reasons' | 'answer'> {
  const { recommended, leader } = wording.decision;
  const subject = (recommended?.verdict ?? leader)?.arm.label ?? null;
  const isContender = recommended && recommended.verdict !== leader;
  const claim = !recommended
    ? openClaim(wording)
    : isContender
      ? contenderClaim(recommended, savings[0]!, wording)
      : leaderClaim(wording);
  const grounds = [
    ...(isContender ? [closeness(recommended.verdict, wording)] : []),
    ...(recommended ? choiceSentences(recommended, wording) : []),
    ...openGrounds(wording),
    ...evidenceSentences(wording),
    ...cautions(wording),
    ...notes,
    ...prospectSentences(wording),
  ];
  // A baseline that leads has been spoken of already.
  const distinct = savings.filter((saving, index) => saving.label !== savings[index - 1]?.label);
  return {
    answer: { subject, claim, grounds },
    reasons: [
      subject === null ? claim : `${subject} ${claim}`,
      ...distinct.map((saving) => savingSentence(saving, wording)),
      ...tally(wording),
      ...grounds,
    ],
  };
}

function cautions({ decision: { frontRunner, recommended }, metric, axes }: Wording): string[] {
  if (!frontRunner) return [];
  const guessed = axes
    .filter(({ limit, better }) => limit !== null && better === null)
    .map((axis) => `Nobody has said which way is better for ${axis.metric}, so its limit is read as a ceiling.`);
  const { unchecked, arm } = frontRunner;
  return [
    ...guessed,
    ...(recommended && metric.validated
      ? [`${metric.id} ${metric.judged ? 'is' : 'includes'} the opinion of a judge, ${validationClause(metric)}.`]
      : []),
    ...unchecked.map((axis) => `The limit on ${axes[axis]!.label} could not be checked for ${arm.label}.`),
  ];
}

function leaderClaim({ decision, metric, format }: Wording): string {
  const { value } = decision.leader!.arm;
  const rivals = decision.verdicts.slice(1).filter(({ standing }) => standing.status !== 'out');
  if (rivals.length === 0)
    return `is recommended as the only arm within the limits, with ${format(value)} on ${metric.id}.`;
  const leads = `is recommended: it ${rivals[0]!.rank === 1 ? 'shares the lead' : 'leads'} on ${metric.id} with ${format(value)}`;
  const whom = rivals.length === 1 ? rivals[0]!.arm.label : 'every other arm in the running';
  if (rivals.every(({ contest }) => contest?.worse)) return `${leads}, significantly ahead of ${whom}.`;
  // A lead that may be luck must not read like one that is established.
  const tested = rivals.filter(({ contest }) => contest);
  if (tested.length === 0) return `${leads}, by more than the margin of ${format(decision.margin)}.`;
  if (tested.every(({ contest }) => contest!.worse))
    return `${leads}, significantly ahead of every arm that was tested.`;
  if (decision.margin === 0) return `${leads}, and is shown to be no worse than any tested arm.`;
  const other = tested.length === 1 ? `${tested[0]!.arm.label} is at most` : 'no tested arm is more than';
  const turn = rivals[0]!.rank === 1 ? ', and' : '. That lead may be luck, but';
  return `${leads}${turn} ${other} ${format(decision.margin)} better, which is the margin.`;
}

function contenderClaim({ by }: Choice<unknown>, againstLeader: Saving, { axes }: Wording): string {
  const gain = againstLeader.axes.find(({ metric }) => typeof by === 'number' && metric === axes[by]!.metric);
  const claim = 'is recommended: it is as good as the leader to within the margin';
  if (!gain?.change) return `${claim}.`;
  return `${claim}, with ${formatPercent(Math.abs(gain.change))} ${gain.change < 0 ? 'lower' : 'higher'} ${gain.label}.`;
}

function closeness({ arm, standing }: Verdict<unknown>, { decision, metric, format }: Wording): string {
  const leader = decision.leader!.arm;
  if (standing.cause === 'identical') return `On ${metric.id} it scores the same as ${leader.label} on every item.`;
  return `On ${metric.id} it scores ${format(arm.value)} against ${format(leader.value)} for ${leader.label}. No other arm is better than it by the margin of ${format(decision.margin)}, as the tests show.`;
}

/** `mean cost is 80% lower ($0.002 against $0.010)`. */
function changeClause({ metric, label }: Pick<Axis, 'metric' | 'label'>, from: number, to: number): string {
  if (bestFirst(from, to, 'lower') === 0) return `${label} is the same`;
  const format = columnFormat([from, to], metric);
  const share = from === 0 ? '' : `${formatPercent(Math.abs((to - from) / from))} `;
  return `${label} is ${share}${to < from ? 'lower' : 'higher'} (${format(to)} against ${format(from)})`;
}

function savingSentence({ against, label, difference, axes }: Saving, wording: Wording): string {
  const parts = axes.map((axis) => changeClause(axis, axis.from, axis.to));
  if (difference !== null) {
    const gap = `${wording.format(Math.abs(difference))} ${difference < 0 ? 'lower' : 'higher'}`;
    parts.unshift(`${wording.metric.id} is ${difference === 0 ? 'the same' : gap}`);
  }
  const comparison = parts.length > 0 ? `its ${listed(parts)}` : 'no value can be compared';
  return `Against the ${against}, ${label}, ${comparison}.`;
}

const SKIPPED = {
  missing: 'not all of those arms record it',
  no_direction: 'it has no better direction',
  judges: 'different judges gave it',
  scales: 'those arms report it on different scales',
};

function choiceSentences({ by, level, skipped }: Choice<unknown>, wording: Wording): string[] {
  if (by === 'alone') return [];
  const isRecorded = (axis: number) => wording.decision.verdicts.some(({ arm }) => arm.weighed[axis]!.value !== null);
  const bestOn = (axis: number) =>
    `the ${wording.axes[axis]!.better === 'lower' ? 'lowest' : 'highest'} ${wording.axes[axis]!.label}`;
  const last =
    typeof by === 'number' ? bestOn(by) : by === 'value' ? `the best ${wording.metric.id}` : 'the first label';
  const grounds =
    level.length > 0 ? `shares ${listed(level.map(bestOn))}, and of those that do, has ${last}` : `has ${last}`;
  return [
    `Of the ${formatCount(wording.decision.verdicts.filter(({ shown }) => shown).length)} arms within the margin, it ${grounds}.`,
    ...skipped
      .filter(({ axis }) => isRecorded(axis))
      .map(({ axis, cause }) => `The tie-break skipped ${wording.axes[axis]!.label}, because ${SKIPPED[cause]}.`),
  ];
}

/** Where running more items could pay. */
function prospectSentences({ decision: { prospect, frontRunner }, axes }: Wording): string[] {
  if (!frontRunner || !prospect?.verdict.itemsNeeded || typeof prospect.by !== 'number') return [];
  const { arm, itemsNeeded } = prospect.verdict;
  const axis = prospect.by;
  const [from, to] = [frontRunner.arm, arm].map(({ weighed }) => weighed[axis]!.value!);
  return [
    `${arm.label} is undecided, but its ${changeClause(axes[axis]!, from!, to!)}. About ${formatCount(itemsNeeded)} items in all would settle whether it is good enough.`,
  ];
}

function count({ decision }: Wording, status: ArmStatus): number {
  return decision.verdicts.filter(({ standing }) => standing.status === status).length;
}

function tally(wording: Wording): string[] {
  if (!wording.decision.leader) return [];
  const states = {
    behind: 'significantly behind the leader',
    undecided: 'undecided',
    untested: 'untested',
    out: 'out',
  };
  const parts = Object.entries(states).flatMap(([status, state]) => {
    const arms = count(wording, status as ArmStatus);
    return arms > 0 ? `${plural(arms, 'arm is', 'arms are')} ${state}` : [];
  });
  return parts.length > 0 ? [`${listed(parts)}.`] : [];
}
