import { extentOf, IntervalBar } from '@/components/charts/interval-bar';
import { Value } from '@/components/ui/marks';
import { Pager } from '@/components/ui/pager';
import type { ReportPage } from '@/lib/services/views/report/page';
import type { ViewedMetric } from '@/lib/services/views/report/view';
import { formatCount, formatInterval, type ValueFormat } from '@/lib/view/format';
import type { Place } from './place';

interface Props {
  metric: ViewedMetric;
  subsets: ReportPage['subsets'];
  format: ValueFormat;
  place: Place;
  /** The table has a column of datasets. */
  showDataset: boolean;
}

export function SubsetRows({ metric, subsets: { rows, pager }, format, place, showDataset }: Props) {
  const extent = extentOf([metric.value, ...rows.flatMap(({ value, ci }) => [value, ...(ci ?? [])])]);
  return (
    <>
      {rows.map(({ subset, value, ci, n, depth }) => (
        <tr key={subset}>
          {showDataset && <td />}
          <th scope="row" className="wrap-anywhere" style={{ paddingLeft: `${0.75 + depth}rem` }}>
            {ci || metric.usable ? (
              <a className="link-quiet" href={place.samples({ dataset: metric.dataset, metric: metric.id, subset })}>
                {subset}
              </a>
            ) : (
              subset
            )}
          </th>
          <td className="num">
            {value === null ? (
              <span className="text-muted">not measured</span>
            ) : (
              <Value value={value} format={format} />
            )}
          </td>
          <td className="num text-muted">{formatInterval(ci, format)}</td>
          <td />
          <td className="num">{formatCount(n)}</td>
          <td colSpan={4}>
            {value !== null && (
              <IntervalBar
                {...{ value, ci, extent }}
                line={metric.value}
                label={`${format(value)}, against ${format(metric.value)} for the dataset`}
                className="text-series-1"
              />
            )}
          </td>
        </tr>
      ))}
      {pager.total > pager.pageSize && (
        <tr>
          <td colSpan={showDataset ? 10 : 9}>
            <Pager {...pager} hrefOf={(page) => `${place.here({ subset_page: page })}#metrics`} />
          </td>
        </tr>
      )}
    </>
  );
}
