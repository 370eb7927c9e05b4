import type { Json } from '@/lib/domain/records';
import { previewOf } from '@/lib/services/reading/samples/page';
import { sliceName } from '@/lib/services/reading/samples/slices';
import { narrowingLines } from '@/lib/services/reading/sets/progress';
import { csvFile } from '@/lib/view/csv';
import { type Block, type Document, intervals, list, note, section, table } from '@/lib/view/document/types';
import { columnFormat, DASH, formatCount, formatDifference, formatPercent, plural } from '@/lib/view/format';
import { shortNamesIn } from '@/lib/view/short-names';
import { ABOUT_P, differenceVerdict, toneOf } from './difference-blocks';
import { slicesSentence } from './slices';
import { metricRows } from './text';
import type { ChangedItems, Comparison, MetricComparison } from './types';

/** A longer setting may be a prompt, with samples in it as examples. */
const LONGEST_SETTING = 60;

function charts({ id, a, b, difference, ci, verdict }: MetricComparison, { slices }: Comparison): Block[] {
  if (a.value === null || b.value === null || difference === null || verdict === 'not_comparable') return [];
  const format = columnFormat([a.value, b.value, difference], id);
  const sides = Object.entries({ A: a, B: b }).map(([name, { value, ci }]) => ({
    ...{ name, value: value!, ci, text: format(value), tone: 'plain' as const },
  }));
  const gap = (value: number) => ({ value, text: formatDifference(value, format) });
  return [
    ...intervals({ title: id, metric: id, note: a.ci || b.ci ? 'Lines are 95% intervals.' : '', rows: sides }),
    ...intervals({
      ...{
        title: 'B minus A',
        metric: id,
        aroundZero: true,
        note: 'A filled point among the parts stands out from the rest.',
      },
      rows: [
        { name: 'Overall', ...gap(difference), ci, tone: toneOf(verdict) },
        ...slices.map((slice) => ({
          ...{ name: sliceName(slice), ...gap(slice.difference), ci: null },
          tone: slice.stands_out ? ('plain' as const) : ('open' as const),
        })),
      ],
    }),
  ];
}

function sliceRows({ slices, metric }: Comparison): string[][] {
  const format = columnFormat(
    slices.map(({ difference }) => difference),
    metric ?? undefined,
  );
  const rows = slices.map((slice) => [
    ...[sliceName(slice), formatCount(slice.n), formatDifference(slice.difference, format)],
    ...[formatPercent(slice.share), slice.stands_out ? 'yes' : 'no'],
  ]);
  return [['Part', 'Items', 'B minus A', 'Share of the difference', 'Stands out'], ...rows];
}

function changedBlocks({ items, total }: ChangedItems): Block[] {
  const rows = items.map(({ item, change, input, expected, a, b }) => [
    ...[item, change],
    ...[input, expected, a.output, b.output].map((value) => previewOf(value) ?? DASH),
  ]);
  return section('Items that changed', [
    ...note(`The largest ${items.length} of ${plural(total, 'change')}. Long text is cut.`),
    ...table([['Item', 'B is', 'Input', 'Expected', 'Output of A', 'Output of B'], ...rows]),
  ]);
}

export const hasChangedItems = ({ metrics, metric }: Comparison) =>
  metrics.some(({ id, items_better, items_worse }) => id === metric && items_better + items_worse > 0);

/** It holds sample text only if it is given `changed`. */
export function comparisonDocument(comparison: Comparison, changed?: ChangedItems): Document {
  const { a, b, dataset, reasons, metrics, slices, snapshot_diff, not_comparable } = comparison;
  const short = shortNamesIn([a, b]);
  const main = metrics.find(({ id }) => id === comparison.metric);
  const setting = (value: Json) => {
    const text = previewOf(value) ?? DASH;
    return changed || text.length <= LONGEST_SETTING ? text : '(long text, left out)';
  };
  const sides = Object.entries({ A: a, B: b }).map(
    ([name, { label, task_id, runs }]) =>
      `${name}: ${label} (${runs.length > 1 ? `${plural(runs.length, 'run')}, the latest` : 'report'} ${task_id})`,
  );
  return {
    title: `${short(a.label)} and ${short(b.label)}${dataset === null ? '' : ` on ${dataset}`}`,
    blocks: [
      ...list(sides),
      ...note(...narrowingLines(comparison.set)),
      differenceVerdict(main?.verdict, [...new Set([...reasons, ...not_comparable])].map(short)),
      ...(main ? charts(main, comparison) : []),
      ...section('Differences', metrics.length > 0 ? [...table(metricRows(metrics)), ...note(ABOUT_P)] : []),
      ...section('Where they differ', [
        ...note(slices.length > 0 && slicesSentence(slices)),
        ...table(sliceRows(comparison)),
      ]),
      ...section(
        'Settings that differ',
        table([['Setting', 'A', 'B'], ...snapshot_diff.map((own) => [own.path, setting(own.a), setting(own.b)])]),
      ),
      ...(changed ? changedBlocks(changed) : []),
    ],
  };
}

export function comparisonCsv({ a, b, dataset, metrics }: Comparison): string {
  const header = 'dataset metric judged a b difference ci_low ci_high p shared evidence verdict label_a label_b';
  const rows = metrics.map((own) => [
    ...[dataset, own.id, own.judged, own.a.value, own.b.value, own.difference, own.ci?.[0], own.ci?.[1]],
    ...[own.p, own.shared, own.evidence, own.verdict, a.label, b.label],
  ]);
  return csvFile(header.split(' '), rows);
}
