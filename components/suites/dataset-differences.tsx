import type { ReactNode } from 'react';
import { IntervalBar } from '@/components/charts/interval-bar';
import { VERDICTS } from '@/components/compare/differences';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Badge } from '@/components/ui/badge';
import { ListPager } from '@/components/ui/list-pager';
import { Difference, Missing, Value } from '@/components/ui/marks';
import type { Direction } from '@/lib/domain/records';
import type { DifferenceFigures, SystemsComparison } from '@/lib/services/views/suites/systems-types';
import type { Interval } from '@/lib/stats/summary';
import { columnFormat, formatDifference, formatInterval, formatP } from '@/lib/view/format';
import { compareHref, type Query } from '@/lib/view/links';
import { pageOf } from '@/lib/view/paged';
import { ColumnName } from './column-name';

const ROWS_PER_PAGE = 100;

interface CellsProps {
  figures: DifferenceFigures;
  metric: { id?: string; better: Direction | null };
  /** Brings the difference to the plot's scale. Without one it is not plotted. */
  factor: number | null;
  reach: number;
  children?: ReactNode;
}

function Cells({ figures: { a, b, difference, ci, p, verdict }, metric, factor, reach, children }: CellsProps) {
  const format = columnFormat([a, b], metric.id);
  const signed = (value?: number | null) => formatDifference(value, format);
  const { words, tone, colour } = VERDICTS[verdict];
  const interval = ci && formatInterval(ci, signed);
  return (
    <>
      <td className="num">
        <Value value={a} format={format} />
      </td>
      <td className="num">
        <Value value={b} format={format} />
      </td>
      <td className="num">
        <Difference value={difference} format={format} better={metric.better} conclusive={colour !== undefined} />
      </td>
      <td className="num text-xs leading-5 text-muted">{interval ?? <Missing reason="No interval" />}</td>
      <td className="w-[28%]">
        {factor !== null && (
          <IntervalBar
            value={difference! * factor}
            ci={ci && (ci.map((end) => end * factor) as Interval)}
            extent={[-reach, reach]}
            line={0}
            label={`${signed(difference)} ${interval ?? ''}`}
            className={colour ?? 'text-series-8'}
          />
        )}
      </td>
      <td className="num">{formatP(p)}</td>
      <td className="whitespace-nowrap">
        <Badge tone={tone}>{words}</Badge> {children}
      </td>
    </>
  );
}

/** Every dataset's difference with its interval, on one scale. */
export function DatasetDifferences({
  comparison: { mean, columns, period, scope },
  query,
}: {
  comparison: SystemsComparison;
  query: Query;
}) {
  const { rows, pager } = pageOf(columns, String(query.page), ROWS_PER_PAGE);
  const reach = columns
    .flatMap(({ difference, ci, factor }) => [difference!, ...(ci ?? [])].map((end) => Math.abs(end * (factor ?? 0))))
    .reduce((most, end) => Math.max(most, end), 0);
  const end = columnFormat([reach])(reach);
  const axis = (
    <span className="flex justify-between gap-2 font-normal whitespace-nowrap">
      <span>← A better by {end}</span> <span>B better by {end} →</span>
    </span>
  );
  return (
    <>
      <PlainTable
        label="Differences by dataset"
        headings={[
          'Dataset',
          numeric('A'),
          numeric('B'),
          numeric('B minus A'),
          numeric('95% interval', 'interval'),
          { label: axis },
          numeric('p', 'p'),
          'Verdict',
        ]}
      >
        {mean && (
          <tr className="bg-accent-soft font-medium">
            <th scope="row">Mean</th>
            <Cells figures={mean} metric={{ better: 'higher' }} factor={1} reach={reach} />
          </tr>
        )}
        {rows.map((own) => (
          <tr key={own.name}>
            <th
              scope="row"
              className={own.part_of === null ? 'min-w-44 wrap-anywhere' : 'pl-8! wrap-anywhere [&_a]:font-normal'}
            >
              <ColumnName column={own} period={period.query} />
            </th>
            <Cells figures={own} metric={own.metric} factor={own.factor} reach={reach}>
              {own.datasets.length === 1 && (
                <a
                  className="link text-xs"
                  href={compareHref({
                    a: own.tasks[0],
                    b: own.tasks[1],
                    dataset: own.name,
                    metric: own.metric.id,
                    scope,
                    ...period.query,
                  })}
                >
                  details<span className="sr-only"> on {own.name}</span>
                </a>
              )}
            </Cells>
          </tr>
        ))}
      </PlainTable>
      <ListPager pager={pager} name="page" label="Datasets" query={query} />
    </>
  );
}
