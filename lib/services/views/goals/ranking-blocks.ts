/** The parts that a dataset's ranking and a suite's share in a document. */
import { type Block, intervals, note, type Tone } from '@/lib/view/document/types';
import { columnFormat, formatCount } from '@/lib/view/format';
import type { Group, RankingRow } from './types';

const MOST_CHARTED = 20;
/** More ranks than this would be written over each other. */
const MOST_MARKED = 8;

const STATUS_MEANINGS = {
  leader: 'has the best value, which alone does not make it the best',
  contender: 'is shown to be within the margin of every other',
  undecided: 'is shown neither to be behind nor to be close enough',
  behind: 'is significantly behind the leader',
  untested: 'has no data for a test',
  out: 'is not ranked',
};

export type Shorten = (text: string) => string;

export function verdictBlock({ recommended, front_runner }: Group, [headline = '', ...grounds]: string[]): Block {
  if (recommended !== null) return { kind: 'verdict', tone: 'good', label: 'Settled', headline, grounds };
  const label = front_runner === null ? 'No verdict' : 'Open: nothing is recommended';
  return { kind: 'verdict', tone: 'open', label, headline, grounds };
}

function toneOf({ label, status }: RankingRow, { recommended }: Group): Tone {
  if (label === recommended) return 'good';
  return status === 'out'
    ? 'bad'
    : recommended === null || status === 'undecided' || status === 'untested'
      ? 'open'
      : 'plain';
}

export function roleOf(
  { label, status }: RankingRow,
  { recommended, front_runner, open, baseline }: Pick<Group, 'recommended' | 'front_runner' | 'open' | 'baseline'>,
): string[] {
  return [
    status,
    ...(label === recommended ? ['recommended'] : []),
    ...(open && label === front_runner ? ['front-runner'] : []),
    ...(open?.not_ruled_out.includes(label) ? ['not ruled out'] : []),
    ...(label === baseline ? ['baseline'] : []),
  ];
}

export function valuesChart(group: Group, short: Shorten): Block[] {
  const { metric, margin_band, front_runner, baseline } = group;
  const scored = group.arms.filter(({ value }) => value !== null);
  const shown = scored.filter(({ label }, at) => at < MOST_CHARTED || label === front_runner || label === baseline);
  const format = columnFormat(
    shown.map(({ value }) => value),
    metric.id,
  );
  const isTested = shown.some(({ ci }) => ci);
  const notes = [
    (metric.better === 'higher' || metric.better === 'lower') && `The ${metric.better}, the better.`,
    isTested ? 'Lines are 95% intervals.' : 'These results come with no intervals.',
    group.margin && `The band is within the margin (${format(group.margin)}) of the leader.`,
    shown.length < scored.length && `These are ${shown.length} of ${formatCount(scored.length)}; the table has all.`,
  ];
  return intervals({
    ...{
      title: group.dataset ? metric.id : 'The mean',
      metric: metric.id,
      band: margin_band,
      note: notes.filter(Boolean).join(' '),
    },
    rows: shown.map((arm) => ({
      ...{ name: short(arm.label), value: arm.value!, ci: arm.ci, tone: toneOf(arm, group) },
      text: `${format(arm.value)} ${roleOf(arm, group).join(', ')}`,
    })),
  });
}

/** The deciding metric against each weighed one. */
export function tradeOffCharts(group: Group): Block[] {
  const { arms, axes, metric, margin_band, recommended } = group;
  return axes.flatMap((axis, at): Block[] => {
    const placed = arms.filter((arm) => arm.value !== null && arm.weighed[at] !== null);
    if (new Set(placed.map((arm) => arm.weighed[at])).size < 2) return [];
    const isMarked = ({ label }: RankingRow) =>
      placed.length <= MOST_MARKED || label === recommended || label === group.leader || axis.frontier.includes(label);
    const points = placed.toReversed().map((arm) => ({
      ...{ name: arm.label, x: arm.weighed[at]!, y: arm.value!, tone: toneOf(arm, group) },
      mark: isMarked(arm) ? `${arm.rank ?? 'out'}${arm.label === recommended ? ' (recommended)' : ''}` : '',
    }));
    const unplaced = arms.length - placed.length;
    return [
      {
        ...{ kind: 'scatter', title: `${group.dataset ? metric.id : 'The mean'} by ${axis.label}`, points },
        note: `Numbers are ranks in the table.${placed.some(({ status }) => status === 'out') ? ' Red points are out.' : ''}${unplaced > 0 ? ` Not drawn, for lack of a figure: ${formatCount(unplaced)}.` : ''}`,
        x: { label: axis.label, metric: axis.metric, limit: axis.limit_value },
        y: { label: metric.id, metric: metric.id, band: margin_band },
      },
    ];
  });
}

/** The reader has no glossary at hand. */
export function termsNote(groups: Group[]): Block[] {
  const used = new Set<string>(groups.flatMap(({ arms }) => arms.map(({ status }) => status)));
  const meanings = Object.entries(STATUS_MEANINGS).filter(([status]) => used.has(status));
  return note(
    used.size > 0 &&
      'An arm is a system under one set of settings. The margin is the largest loss that counts as no loss. An arm is recommended only when tests show that no rival is better by the margin.',
    ...meanings.map(([status, meaning]) => `“${status}” ${meaning}.`),
  );
}
