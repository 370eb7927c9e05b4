import { PlainTable } from '@/components/table/plain-table';
import type { Json } from '@/lib/domain/records';
import type { Comparison } from '@/lib/services/views/compare/types';
import { MarkedText } from './marked-text';

const textOf = (value: Json) => (typeof value === 'string' ? value || '""' : JSON.stringify(value, null, 2));

function Setting({ value, other }: { value: Json; other: Json }) {
  if (value === null) return <span className="text-muted">not recorded</span>;
  return (
    <pre className="leading-5 whitespace-pre-wrap wrap-anywhere">
      <MarkedText text={textOf(value)} other={textOf(other)} />
    </pre>
  );
}

export function SnapshotDiff({ diff }: { diff: Comparison['snapshot_diff'] }) {
  if (diff.length === 0) return <p className="text-muted">The two recorded the same configuration.</p>;
  return (
    <PlainTable
      label="Configuration differences"
      className="table-fixed"
      headings={[{ label: 'Setting', className: 'w-1/3 md:w-1/5' }, 'A', 'B']}
    >
      {diff.map(({ path, a, b }) => (
        <tr key={path}>
          <th scope="row" className="wrap-anywhere">
            <code>{path}</code>
          </th>
          <td>
            <Setting value={a} other={b} />
          </td>
          <td>
            <Setting value={b} other={a} />
          </td>
        </tr>
      ))}
    </PlainTable>
  );
}
