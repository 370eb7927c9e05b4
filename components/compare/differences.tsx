import { IntervalBar } from '@/components/charts/interval-bar';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Badge, type Tone } from '@/components/ui/badge';
import { ListPager } from '@/components/ui/list-pager';
import { Difference, DirectionMark, JudgeMark, Missing, Value } from '@/components/ui/marks';
import { isDirected } from '@/lib/domain/decision/order';
import type { Comparison, MetricComparison, Verdict } from '@/lib/services/views/compare/types';
import { columnFormat, formatCount, formatDifference, formatInterval, formatP } from '@/lib/view/format';
import { compareHref, type Query } from '@/lib/view/links';
import { pageOf } from '@/lib/view/paged';

export const VERDICTS: Record<Verdict, { words: string; tone?: Tone; colour?: string }> = {
  better: { words: 'B is better', tone: 'good', colour: 'text-good' },
  worse: { words: 'B is worse', tone: 'bad', colour: 'text-bad' },
  higher: { words: 'B is higher' },
  lower: { words: 'B is lower' },
  identical: { words: 'identical' },
  inconclusive: { words: 'inconclusive' },
  untested: { words: 'untested' },
  not_comparable: { words: 'not comparable', tone: 'warn' },
};

const METRICS_PER_PAGE = 50;

function MetricRow({ row, current, query }: { row: MetricComparison; current: boolean; query: Query }) {
  const format = columnFormat([row.a.value, row.b.value], row.id, 'cell');
  const { words, tone, colour } = VERDICTS[row.verdict];
  const interval = row.ci && formatInterval(row.ci, (end) => formatDifference(end, format));
  // Each row has its own scale, centred on no difference.
  const reach = Math.max(Math.abs(row.difference ?? 0), ...(row.ci ?? []).map(Math.abs));
  const select = (change?: string) => compareHref({ ...query, metric: row.id, change, page: null, metric_page: null });
  const count = (items: number, change: string) =>
    items === 0 ? (
      '0'
    ) : (
      <a className="link" href={`${select(change)}#items`}>
        {formatCount(items)}
        {!isDirected(row.better) && (change === 'better' ? ' higher' : ' lower')}
      </a>
    );
  return (
    <tr className={current ? 'bg-accent-soft' : undefined}>
      <th scope="row" className="min-w-44 wrap-anywhere">
        <a className="link-quiet font-medium" href={select()} aria-current={current || undefined} data-keep-scroll>
          {row.id}
        </a>{' '}
        <DirectionMark better={row.better} compact /> {row.judged && <JudgeMark of={row} />}
      </th>
      {(['a', 'b'] as const).map((side) => (
        <td key={side} className="num">
          <Value
            value={row[side].value}
            format={format}
            note={row[side].n === row.shared || row[side].n === null ? null : `n ${formatCount(row[side].n)}`}
          />
        </td>
      ))}
      <td className="num font-medium">
        <Difference value={row.difference} format={format} better={row.better} conclusive={colour !== undefined} />
      </td>
      <td className="num text-xs leading-5 text-muted">{interval ?? <Missing reason="No interval" />}</td>
      <td className="w-[14%]">
        {interval && (
          <IntervalBar
            value={row.difference!}
            ci={row.ci}
            extent={[-reach, reach]}
            line={0}
            label={interval}
            className={colour ?? 'text-series-8'}
          />
        )}
      </td>
      <td className="num">{formatP(row.p)}</td>
      <td>
        <Badge tone={tone} title={row.reason}>
          {words}
        </Badge>
      </td>
      <td className="num">{row.evidence === 'unpaired' ? 'unpaired' : formatCount(row.shared)}</td>
      <td className="num">{row.test === null ? <Missing /> : count(row.items_better, 'better')}</td>
      <td className="num">{row.test === null ? <Missing /> : count(row.items_worse, 'worse')}</td>
    </tr>
  );
}

export function Differences({ comparison, query }: { comparison: Comparison; query: Query }) {
  const { rows, pager } = pageOf(comparison.metrics, String(query.metric_page), METRICS_PER_PAGE);
  return (
    <>
      <PlainTable
        label="Differences"
        headings={[
          'Metric',
          numeric('A'),
          numeric('B'),
          numeric('B minus A'),
          numeric('95% interval', 'interval'),
          { label: '0', className: 'text-center' },
          numeric('p', 'p'),
          'Verdict',
          numeric('Shared items', 'paired'),
          numeric('Better'),
          numeric('Worse'),
        ]}
      >
        {rows.map((row) => (
          <MetricRow key={row.id} row={row} current={row.id === comparison.metric} query={query} />
        ))}
      </PlainTable>
      <ListPager pager={pager} name="metric_page" label="Metrics" query={query} />
    </>
  );
}
