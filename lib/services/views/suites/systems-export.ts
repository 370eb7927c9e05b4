import { csvFile } from '@/lib/view/csv';
import { type Block, type Document, intervals, list, note, section, table } from '@/lib/view/document/types';
import { columnFormat, formatDifference, formatInterval, formatP } from '@/lib/view/format';
import { shortNamesIn } from '@/lib/view/short-names';
import { ABOUT_P, differenceVerdict, toneOf } from '../compare/difference-blocks';
import { periodLine } from '../goals/export';
import type { DifferenceFigures, SystemsComparison } from './systems-types';

export function differenceRows({ mean, columns }: SystemsComparison): string[][] {
  const row = (name: string, metric: string, { a, b, difference, ci, p, verdict }: DifferenceFigures) => {
    const format = columnFormat([a, b, difference], metric);
    const signed = (value?: number | null) => formatDifference(value, format);
    return [name, metric, format(a), format(b), signed(difference), formatInterval(ci, signed), formatP(p), verdict];
  };
  return [
    ['Dataset', 'Metric', 'A', 'B', 'B minus A', '95% interval', 'p', 'Verdict'],
    ...(mean ? [row('Mean', '', mean)] : []),
    ...columns.map((own) => row(own.part_of === null ? own.name : `  ${own.name}`, own.metric.id, own)),
  ];
}

export function systemsCsv({ a, b, mean, columns }: SystemsComparison): string {
  const figures = (own: DifferenceFigures) => [
    own.a,
    own.b,
    own.difference,
    own.ci?.[0],
    own.ci?.[1],
    own.p,
    own.evidence,
    own.verdict,
    a.label,
    b.label,
  ];
  return csvFile(
    'dataset part_of metric share a b difference ci_low ci_high p evidence verdict label_a label_b'.split(' '),
    [
      ...(mean ? [['(mean)', null, null, 1, ...figures(mean)]] : []),
      ...columns.map((own) => [own.name, own.part_of, own.metric.id, own.share, ...figures(own)]),
    ],
  );
}

function differencesChart({ mean, columns }: SystemsComparison): Block[] {
  const charted = [
    ...(mean ? [{ ...mean, name: 'Mean', factor: 1 }] : []),
    ...columns.filter(({ factor, part_of }) => factor !== null && part_of === null),
  ].filter(({ difference }) => difference !== null);
  const format = columnFormat(charted.map(({ difference, factor }) => difference! * factor!));
  const lines = charted.some(({ ci }) => ci) ? 'Lines are 95% intervals.' : 'These results come with no intervals.';
  return intervals({
    title: 'B against A',
    note: `On a scale of 0 to 1. To the right B is better. ${lines}`,
    aroundZero: true,
    rows: charted.map(({ name, difference, ci, factor, verdict }) => ({
      ...{ name, value: difference! * factor!, tone: toneOf(verdict) },
      ci: ci && [ci[0] * factor!, ci[1] * factor!],
      text: `${formatDifference(difference! * factor!, format)} ${verdict}`,
    })),
  });
}

export function systemsDocument(comparison: SystemsComparison): Document {
  const { a, b, mean, reasons, columns, settings, scope } = comparison;
  const short = shortNamesIn([a, b]);
  return {
    title: `${short(a.label)} and ${short(b.label)}`,
    blocks: [
      ...note(scope === 'arm' && `${periodLine(comparison)}.`),
      ...list([`A: ${a.label}`, `B: ${b.label}`]),
      differenceVerdict(mean?.verdict, reasons.map(short)),
      ...differencesChart(comparison),
      ...section('Differences', [
        ...table(differenceRows(comparison)),
        ...note(columns.some(({ p }) => p !== null) && ABOUT_P),
      ]),
      ...section(
        'Settings that differ',
        table([['Setting', 'A', 'B'], ...settings.map((own) => [own.name, own.a, own.b])]),
      ),
    ],
  };
}
