import { numeric, PlainTable } from '@/components/table/plain-table';
import { NotMeasured } from '@/components/ui/empty';
import { ListPager } from '@/components/ui/list-pager';
import type { ReportOnSet } from '@/lib/services/reading/sets/task-within';
import { onSetRows } from '@/lib/services/views/report/on-set';
import type { Query } from '@/lib/view/links';
import { pageOf } from '@/lib/view/paged';

const NAME_COLUMNS = 2;
const ROWS_PER_PAGE = 150;

export function MetricsOnSet({ set, query }: { set: ReportOnSet; query: Query }) {
  const { rows: metrics, pager } = pageOf(set.metrics, String(query.page), ROWS_PER_PAGE);
  const [header, ...rows] = onSetRows({ ...set, metrics });
  if (rows.length === 0)
    return <NotMeasured>No metric of this task is a mean of scores on the set's items.</NotMeasured>;
  return (
    <>
      <PlainTable
        label="Metrics on the set"
        nameColumn={2}
        headings={header!.map((label, at) => (at < NAME_COLUMNS ? label : numeric(label)))}
      >
        {rows.map((cells) => (
          <tr key={cells.slice(0, NAME_COLUMNS).join('\n')}>
            {header!.map((column, at) => (
              <td key={column} className={at < NAME_COLUMNS ? 'wrap-anywhere' : 'num'}>
                {cells[at]}
              </td>
            ))}
          </tr>
        ))}
      </PlainTable>
      <ListPager pager={pager} name="page" query={query} />
    </>
  );
}
