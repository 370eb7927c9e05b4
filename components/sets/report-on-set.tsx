import { numeric, PlainTable } from '@/components/table/plain-table';
import { NotMeasured } from '@/components/ui/empty';
import type { ReportOnSet } from '@/lib/services/reading/sets/task-within';
import { onSetRows } from '@/lib/services/views/report/on-set';

const NAME_COLUMNS = 2;

export function MetricsOnSet({ set }: { set: ReportOnSet }) {
  const [header, ...rows] = onSetRows(set);
  if (rows.length === 0)
    return <NotMeasured>No metric of this task is a mean of scores on the set's items.</NotMeasured>;
  return (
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
  );
}
