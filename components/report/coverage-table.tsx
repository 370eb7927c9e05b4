import { numeric, PlainTable } from '@/components/table/plain-table';
import { DirectionMark, JudgeMark, Missing, Value } from '@/components/ui/marks';
import { Pager } from '@/components/ui/pager';
import { marksOf, NOT_COMPARABLE } from '@/lib/domain/run-marks';
import type { ListedDataset, ReportPage } from '@/lib/services/views/report/page';
import { columnFormat, formatCount, formatInterval, formatPercent } from '@/lib/view/format';
import { metricLabel } from './metrics-table';
import type { Place } from './place';
import { RunMarks } from './run-marks';

function Count({ count, href }: { count: number | null; href?: string }) {
  const text = count === null ? <Missing reason="Not known" /> : formatCount(count);
  return (
    <td className="num">
      {href && count ? (
        <a className="link" href={href}>
          {text}
        </a>
      ) : (
        text
      )}
    </td>
  );
}

function HeadlineCells({ row, place }: { row: ListedDataset; place: Place }) {
  const { dataset, headline: metric, failures, samples } = row;
  const format = columnFormat([metric?.value], metric?.id);
  return (
    <>
      <th scope="row" className="min-w-40">
        <a
          className="link-quiet font-medium wrap-anywhere"
          href={place.here({ dataset, page: null, dataset_page: null })}
        >
          {dataset}
        </a>
        <RunMarks run={row} />
      </th>
      <td className="min-w-32 wrap-anywhere">
        {metric && (
          <>
            {metricLabel(metric)} <DirectionMark better={metric.direction} compact />{' '}
            {metric.kind === 'llm_judge' && <JudgeMark of={metric} />}
          </>
        )}
      </td>
      <td className="num font-semibold">
        <Value value={metric?.value} format={format} />
      </td>
      <td className="num text-muted">{formatInterval(metric?.ci, format)}</td>
      <td className="num">{formatPercent(metric?.coverage)}</td>
      <Count count={samples > 0 ? failures.failed : null} href={place.samples({ dataset, show: 'failed' })} />
    </>
  );
}

/** Of several datasets, each row also gives the dataset's answer. */
export function CoverageTable({ datasets: { rows, pager }, place }: Pick<ReportPage, 'datasets'> & { place: Place }) {
  const several = pager.total > 1;
  const answers = [
    'Dataset',
    'Metric',
    numeric('Value'),
    numeric('95% CI', 'interval'),
    numeric('Coverage', 'coverage'),
    numeric('Failed'),
  ];
  const counts = ['Total', 'Planned', 'Recorded', 'Errored', 'Missing'];
  return (
    <>
      <PlainTable
        label="Coverage"
        nameColumn={several ? 1 : 0}
        headings={[...(several ? answers : []), ...counts.map((count) => numeric(count))]}
      >
        {rows.map((row) => {
          const { dataset, samples } = row;
          // A summary alone says nothing about errors or missing items.
          const known = samples > 0 || !row.has_values;
          return (
            <tr key={dataset}>
              {several && <HeadlineCells row={row} place={place} />}
              <Count count={row.total} />
              <Count count={row.planned} />
              <Count count={row.recorded} href={place.samples({ dataset })} />
              <Count count={known ? row.errored : null} href={place.samples({ dataset, show: 'errored' })} />
              <Count count={known ? row.missing : null} />
            </tr>
          );
        })}
      </PlainTable>
      <Pager {...pager} label="Datasets" hrefOf={(page) => place.here({ dataset_page: page })} />
      {several && rows.some((row) => marksOf([row]).length > 0) && (
        <p className="text-muted">{NOT_COMPARABLE}: the datasets marked as a limited run or a custom prompt.</p>
      )}
    </>
  );
}
