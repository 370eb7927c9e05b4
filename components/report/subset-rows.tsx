import { extentOf, IntervalBar } from '@/components/charts/interval-bar';
import { Value } from '@/components/ui/marks';
import { Pager } from '@/components/ui/pager';
import { byText } from '@/lib/domain/decision/order';
import type { ReportMetric } from '@/lib/services/reading/report/types';
import type { ViewedMetric } from '@/lib/services/views/report/view';
import { formatCount, formatInterval, type ValueFormat } from '@/lib/view/format';
import { type Place, pageOf } from './place';

const PAGE_SIZE = 200;

/** Each subset before those nested in it. One whose parent has no value stands at the top. */
function nested(subsets: ReportMetric[]): { row: ReportMetric; depth: number }[] {
  const sorted = subsets.toSorted((a, b) => byText(a.subset!, b.subset!));
  const children = new Map(sorted.map((row): [string | null | undefined, ReportMetric[]] => [row.subset, []]));
  const outermost = sorted.filter((row) => !children.get(row.parent_subset)?.push(row));
  const walk = (rows: ReportMetric[], depth: number): ReturnType<typeof nested> =>
    rows.flatMap((row) => [{ row, depth }, ...walk(children.get(row.subset)!, depth + 1)]);
  return walk(outermost, 1);
}

interface Props {
  metric: ViewedMetric;
  format: ValueFormat;
  place: Place;
  /** The table has a column of datasets. */
  showDataset: boolean;
}

export function SubsetRows({ metric, format, place, showDataset }: Props) {
  const { rows, pager } = pageOf(nested(metric.subsets), place.query.subset_page, PAGE_SIZE);
  const extent = extentOf(metric.subsets.flatMap(({ value, ci }) => [value, ...(ci ?? [])]));
  return (
    <>
      {rows.map(({ row: { subset, value, ci, n }, depth }) => (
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
      {pager.total > PAGE_SIZE && (
        <tr>
          <td colSpan={showDataset ? 10 : 9}>
            <Pager {...pager} hrefOf={(page) => `${place.here({ subset_page: page })}#metrics`} />
          </td>
        </tr>
      )}
    </>
  );
}
