import { max } from 'd3-array';
import { DEFAULT_STRATEGY } from '@/lib/domain/decision/strategies';
import type { GoalDefinition } from '@/lib/domain/definitions';
import type { Json } from '@/lib/domain/records';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { csvFile } from '@/lib/view/csv';
import { type Block, type Document, note, section, table } from '@/lib/view/document/types';
import { type HandOverFormat, writeDocument } from '@/lib/view/document/write';
import { columnFormat, formatCount, formatDay, formatInterval } from '@/lib/view/format';
import { marking } from '@/lib/view/score-text';
import { settingWords, shortNamesIn } from '@/lib/view/short-names';
import { validationMark } from '@/lib/view/validation-text';
import type { Download } from '../declare';
import { breakdownCsv, breakdownRows } from './breakdown-export';
import { roleOf, termsNote, tradeOffCharts, valuesChart, verdictBlock } from './ranking-blocks';
import { suiteBlocks } from './suite-document';
import { suiteCsv } from './suite-export';
import type { GoalView, Group, RankingRow } from './types';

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
      roleOf(arm, group).join(', '),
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
  return [
    `decided by ${decides || "each dataset's metric"}`,
    within,
    ...limits,
    ...(baseline ? [`baseline ${baseline}`] : []),
  ].join(', ');
}

/** What a reader must know of how a ranking was asked for. */
export function circumstances(
  view: Pick<GoalView, 'period' | 'what_if' | 'effective' | 'set' | 'notes'>,
  arms: RankingRow[],
): Block[] {
  const latest = max(arms, (arm) => arm.measured_at);
  return note(
    `${periodLine(view)}.`,
    latest !== undefined && `The latest run is dated ${formatDay(latest, view.period.zone)}.`,
    view.what_if && view.effective && `These settings are a what-if: ${termsOf(view.effective)}.`,
    ...narrowingLines(view.set),
    ...view.notes,
  );
}

function groupBlocks(group: Group): Block[] {
  const { title, reasons, metric, breakdown } = group;
  const short = shortNamesIn(group.arms);
  return section(title, [
    verdictBlock(group, reasons.map(short)),
    ...note(metric.description && `${metric.id}: ${metric.description}`, group.separate_because),
    ...valuesChart(group, short),
    ...tradeOffCharts(group),
    ...table(rankingRows(group)),
    ...(breakdown ? table(breakdownRows({ ...breakdown, arms: breakdown.arms.map(short) }, metric.id)) : []),
  ]);
}

function rankingDocument(view: GoalView): Document {
  const body = view.suite ? suiteBlocks(view.suite) : [...view.groups.flatMap(groupBlocks), ...termsNote(view.groups)];
  return {
    title: view.title,
    blocks: [
      ...circumstances(
        view,
        view.groups.flatMap(({ arms }) => arms),
      ),
      ...body,
    ],
  };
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
  return csvFile(
    columns.map(([name]) => name),
    rows,
  );
}

/** Every arm of every group. CSV keeps full precision, and is of the breakdown where one was asked for. */
export function exportRanking(view: GoalView, format: HandOverFormat, isSynthetic = false): string {
  if (format !== 'csv') return writeDocument(rankingDocument(view), format, isSynthetic);
  if (view.groups.some(({ breakdown }) => breakdown)) return breakdownCsv(view.groups);
  return view.suite ? suiteCsv(view.suite) : asCsv(view);
}

export function rankingFile(view: GoalView, format: HandOverFormat, isSynthetic: boolean): Download {
  const by = view.groups.find(({ breakdown }) => breakdown)?.breakdown?.by;
  const name = [view.id, view.set?.name, by && `by-${by}`, view.corrected && 'corrected', view.what_if && 'what-if']
    .filter(Boolean)
    .join('-');
  return { name, notes: [...narrowingLines(view.set), ...view.notes], text: exportRanking(view, format, isSynthetic) };
}
