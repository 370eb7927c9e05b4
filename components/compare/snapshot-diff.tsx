import { PlainTable } from '@/components/table/plain-table';
import type { Json } from '@/lib/domain/records';
import type { Comparison } from '@/lib/services/views/compare/types';

/** Words with the white space between them, which joins back into the whole text. */
const partsOf = (value: Json) =>
  (typeof value === 'string' ? value || '""' : JSON.stringify(value, null, 2)).split(/(\s+)/);

function sharedStart(own: string[], other: string[]): number {
  const first = own.findIndex((part, index) => part !== other[index]);
  return first === -1 ? own.length : first;
}

/** Where the two texts begin or end alike, the part between is marked: one changed word in a long prompt stands out. */
function Setting({ value, other }: { value: Json; other: Json }) {
  if (value === null) return <span className="text-muted">not recorded</span>;
  const [own, theirs] = [partsOf(value), partsOf(other)];
  const start = sharedStart(own, theirs);
  const end = own.length - sharedStart(own.slice(start).reverse(), theirs.slice(start).reverse());
  const changed = own.slice(start, end).join('');
  return (
    <pre className="leading-5 whitespace-pre-wrap wrap-anywhere">
      {own.slice(0, start).join('')}
      {start === 0 && end === own.length ? (
        changed
      ) : (
        <mark className="rounded-xs bg-warn-soft text-warn">{changed}</mark>
      )}
      {own.slice(end).join('')}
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
