import { numeric, PlainTable } from '@/components/table/plain-table';
import { Badge } from '@/components/ui/badge';
import { Section } from '@/components/ui/section';
import { slicesSentence } from '@/lib/services/views/compare/slices';
import type { Comparison } from '@/lib/services/views/compare/types';
import { columnFormat, formatCount, formatDifference, formatPercent } from '@/lib/view/format';
import { taskHref } from '@/lib/view/links';

export function Slices({ comparison: { slices, metric, dataset, b, set } }: { comparison: Comparison }) {
  if (slices.length === 0) return null;
  const format = columnFormat(
    slices.map(({ difference }) => difference),
    metric!,
  );
  return (
    <Section title="Where the difference lies" note={slicesSentence(slices)}>
      <PlainTable
        label="Slices"
        headings={[
          'Slice',
          ...['Items', 'Share of the items', 'B minus A', 'Share of the difference'].map((label) => numeric(label)),
        ]}
      >
        {slices.map(({ field, value, n, of_items, difference, share, stands_out }) => (
          <tr key={`${field} ${value}`}>
            <th scope="row" className="font-medium wrap-anywhere">
              <span className="font-normal text-muted">{field}</span> {value}{' '}
              {stands_out && <Badge tone="warn">stands out</Badge>}
            </th>
            <td className="num">
              <a
                className="link"
                title="B's samples of these items"
                href={taskHref(b.task_id, {
                  tab: 'samples',
                  dataset,
                  metric,
                  set: set?.name,
                  ...(field === 'subset' ? { subset: value } : { tag: field, tag_value: value }),
                })}
              >
                {formatCount(n)}
              </a>
            </td>
            <td className="num">{formatPercent(of_items)}</td>
            <td className="num">{formatDifference(difference, format)}</td>
            <td className="num">{formatPercent(share)}</td>
          </tr>
        ))}
      </PlainTable>
    </Section>
  );
}
