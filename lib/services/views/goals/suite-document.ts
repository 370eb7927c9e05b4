import { isPattern } from '@/lib/domain/benchmarks';
import { type Block, intervals, list, note, section, table } from '@/lib/view/document/types';
import { columnFormat, formatDifference } from '@/lib/view/format';
import { shortNamesIn } from '@/lib/view/short-names';
import { type Shorten, termsNote, tradeOffCharts, valuesChart, verdictBlock } from './ranking-blocks';
import { columnTable, ROWS_ACROSS, rankingTable } from './suite-export';
import { asGroup } from './suite-group';
import type { Suite } from './suite-types';

/** Where the reference's nearest rival gains and loses. */
function rivalChart({ systems, columns, reference, front_runner }: Suite, short: Shorten): Block[] {
  const base = systems.find(({ label }) => label === reference);
  const others = systems.filter(({ versus }) => versus);
  const rival = others.find(({ label }) => label === front_runner) ?? others[0];
  if (!base || !rival) return [];
  const gaps = columns.flatMap(({ name, metric, range, share }, at) => {
    if (share === 0 || !range) return [];
    const gap = (rival.values[at]! - base.values[at]!) / (range[1] - range[0]);
    return { name, value: metric.better === 'lower' ? -gap : gap };
  });
  const format = columnFormat(gaps.map(({ value }) => value));
  return intervals({
    title: `${short(rival.label)} against ${short(base.label)}`,
    note: 'On the scale of the mean. To the right the first is better. These single gaps are not tested here.',
    aroundZero: true,
    rows: gaps
      .sort((a, b) => b.value - a.value)
      .map((gap) => ({ ...gap, ci: null, tone: 'open', text: formatDifference(gap.value, format) })),
  });
}

export function suiteBlocks(suite: Suite): Block[] {
  const { reasons, summary, systems, reference } = suite;
  const group = asGroup(suite);
  const short = shortNamesIn(systems);
  return [
    verdictBlock(group, reasons.filter((sentence) => !summary.includes(sentence)).map(short)),
    ...list(summary.map(short)),
    ...valuesChart(group, short),
    ...tradeOffCharts(group),
    ...section('Ranking', [
      ...table(rankingTable(suite)),
      ...note(
        systems.some(({ versus }) => versus) &&
          `Differences, wins and losses are against ${short(reference!)}. “Retained” is a row's mean as a share of that one's.`,
      ),
    ]),
    ...section('By dataset', [
      ...rivalChart(suite, short),
      ...table(columnTable(suite, short)),
      ...note(
        suite.columns.some(({ name }) => isPattern(name)) &&
          "A name that ends in * is the mean of a benchmark's parts.",
        systems.length > ROWS_ACROSS && `This table has only the first ${ROWS_ACROSS} systems.`,
      ),
    ]),
    ...termsNote([group]),
  ];
}
