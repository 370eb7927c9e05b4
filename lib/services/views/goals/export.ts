import { DEFAULT_STRATEGY } from '@/lib/domain/decision/strategies';
import type { GoalDefinition } from '@/lib/domain/definitions';
import type { Json } from '@/lib/domain/records';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { CSV_BOM, csvRows } from '@/lib/view/csv';
import { columnFormat, formatCount, formatDay, formatInterval } from '@/lib/view/format';
import { markdownTable, markdownText } from '@/lib/view/markdown';
import { marking } from '@/lib/view/score-text';
import { settingWords } from '@/lib/view/short-names';
import { validationMark } from '@/lib/view/validation-text';
import type { Download } from '../declare';
import { suiteCsv, suiteMarkdown } from './suite-export';
import type { GoalView, Group, RankingRow } from './types';

export const RANKING_FORMATS = ['csv', 'md'] as const;
export type RankingFormat = (typeof RANKING_FORMATS)[number];

/** The period's days and zone, which every ranking states. */
export function periodLine({ period: { label, from, to, zone } }: Pick<GoalView, 'period'>): string {
  return from === null && to === null ? `${label} (${zone})` : `${from ?? 'The start'} to ${to ?? 'now'} (${zone})`;
}

const judgeMark = (metric: Omit<MetricChoice, 'id'>) =>
  metric.judged ? ` (judge's opinion${metric.agreement || metric.validated ? `, ${validationMark(metric)}` : ''})` : '';

/** A group's ranking as text, the header first. */
export function rankingRows(group: Group): string[][] {
  const { arms, axes, metric } = group;
  const format = columnFormat(
    arms.map(({ value }) => value),
    metric.id,
  );
  const formats = axes.map((axis, at) =>
    columnFormat(
      arms.map(({ weighed }) => weighed[at]),
      axis.metric,
    ),
  );
  const notRuledOut = new Set(group.open?.not_ruled_out);
  const roles = ({ label, status }: RankingRow) => [
    status,
    ...(label === group.recommended ? ['recommended'] : []),
    ...(group.open && label === group.front_runner ? ['front-runner'] : []),
    ...(notRuledOut.has(label) ? ['not ruled out'] : []),
    ...(label === group.baseline ? ['baseline'] : []),
  ];
  const marks = (arm: RankingRow) =>
    arm.marks.length > 0 ? ` Not comparable with public leaderboards: ${arm.marks.join(', ')}.` : '';
  return [
    [
      'Rank',
      'Arm',
      metric.id + judgeMark(metric),
      '95% interval',
      'n',
      ...axes.map((axis) => axis.label + judgeMark(axis)),
      'Status',
      'Reason',
    ],
    ...arms.map((arm) => [
      formatCount(arm.rank),
      arm.label,
      marking(format, metric.id, arm)(arm.value),
      formatInterval(arm.ci, format),
      formatCount(arm.n),
      ...arm.weighed.map((value, at) => marking(formats[at]!, axes[at]!.metric, arm)(value)),
      roles(arm).join(', '),
      arm.reason + marks(arm),
    ]),
  ];
}

/** `decided by f1, margin 0.02, limit 500 on latency_ms`. */
function termsOf({ decides, margin, strategy, weighs = {}, baseline }: GoalDefinition): string {
  const limits = Object.entries(weighs).flatMap(([metric, axis]) =>
    typeof axis === 'object' && axis?.limit !== undefined ? `limit ${axis.limit} on ${metric}` : [],
  );
  const within = margin === undefined ? `strategy ${strategy ?? DEFAULT_STRATEGY}` : `margin ${margin}`;
  return [`decided by ${decides}`, within, ...limits, ...(baseline ? [`baseline ${baseline}`] : [])].join(', ');
}

function asMarkdown(view: GoalView): string {
  const paragraph = (sentences: (string | null)[]) =>
    sentences.flatMap((text) => (text ? markdownText(text) : [])).join(' ');
  const sections = view.groups.map(
    (group) =>
      `## ${markdownText(group.title)}\n\n${paragraph([...group.reasons, group.separate_because])}\n\n${markdownTable(rankingRows(group))}`,
  );
  const opening = paragraph([
    `${periodLine(view)}.`,
    view.what_if && view.effective ? `These settings are a what-if: ${termsOf(view.effective)}.` : null,
    ...narrowingLines(view.set),
    ...view.notes,
  ]);
  return [
    `# ${markdownText(view.title)}\n\n${opening}\n`,
    ...(view.suite ? [suiteMarkdown(view.suite)] : sections),
  ].join('\n');
}

function asCsv({ groups, period, what_if, corrected }: GoalView): string {
  const axes = [...new Map(groups.flatMap((group) => group.axes.map((axis) => [axis.metric, axis] as const))).values()];
  const columns: [string, (arm: RankingRow, group: Group) => Json | undefined][] = [
    ['dataset', (_, group) => group.dataset],
    ['group', (_, group) => group.title],
    ['rank', (arm) => arm.rank],
    ['arm', (arm) => arm.label],
    ['system', (arm) => arm.system],
    ['metric', (_, group) => group.metric.id],
    ['judged', (_, group) => group.metric.judged],
    ['value', (arm) => arm.value],
    ['ci_low', (arm) => arm.ci?.[0]],
    ['ci_high', (arm) => arm.ci?.[1]],
    ['n', (arm) => arm.n],
    ['coverage', (arm) => arm.coverage],
    ['status', (arm) => arm.status],
    ['recommended', (arm, group) => arm.label === group.recommended],
    ['reason', (arm) => arm.reason],
    ['difference', (arm) => arm.difference],
    ['p', (arm) => arm.p],
    ['p_noninferior', (arm) => arm.p_noninferior],
    ['items_needed', (arm) => arm.items_needed],
    ...axes.map(({ metric, stat }): (typeof columns)[number] => [
      `${metric} (${stat})`,
      (arm, group) => arm.weighed[group.axes.findIndex((axis) => axis.metric === metric)],
    ]),
    ['marks', (arm) => arm.marks.join('; ')],
    [`day (${period.zone})`, (arm) => formatDay(arm.measured_at, period.zone)],
    ['runs', (arm) => arm.runs.join('; ')],
    ['evidence', (arm) => arm.evidence],
    ['verdict', (_, group) => (group.recommended === null ? 'open' : 'settled')],
    ['front_runner', (arm, group) => arm.label === group.front_runner],
    ['not_ruled_out', (arm, group) => group.open?.not_ruled_out.includes(arm.label)],
    ['at_stake', (_, group) => group.open?.at_stake],
    ['items_to_settle', (_, group) => group.open?.items_needed],
    [
      'settings',
      (arm) =>
        Object.entries(arm.settings)
          .map(([name, value]) => settingWords(name, value))
          .join('; '),
    ],
    ['baseline', (arm, group) => arm.label === group.baseline],
    ['what_if', () => what_if],
    ['corrected', () => corrected],
    ['family', (arm) => arm.family],
    ['cost_estimated', (arm) => arm.cost_estimated],
  ];
  const rows = groups.flatMap((group) => group.arms.map((arm) => columns.map(([, cell]) => cell(arm, group))));
  return CSV_BOM + csvRows([columns.map(([name]) => name), ...rows]);
}

/** Every arm of every group. CSV keeps full precision; Markdown reads like the page. */
export function exportRanking(view: GoalView, format: RankingFormat): string {
  if (format === 'md') return asMarkdown(view);
  return view.suite ? suiteCsv(view.suite) : asCsv(view);
}

export function rankingFile(view: GoalView, format: RankingFormat): Download {
  const name = [view.id, view.set?.name, view.corrected && 'corrected', view.what_if && 'what-if']
    .filter(Boolean)
    .join('-');
  return { name, notes: [...narrowingLines(view.set), ...view.notes], text: exportRanking(view, format) };
}
