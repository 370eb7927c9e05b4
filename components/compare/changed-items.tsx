import { SampleText } from '@/components/samples/sample-text';
import { PlainTable } from '@/components/table/plain-table';
import { DownloadLink } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';
import { Difference } from '@/components/ui/marks';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { Segmented } from '@/components/ui/tabs';
import { isDirected } from '@/lib/domain/decision/order';
import { samplePageQuery } from '@/lib/services/reading/samples/query';
import type { ChangedItem, ChangedItems, MetricComparison } from '@/lib/services/views/compare/types';
import { columnFormat, formatCount, type ValueFormat } from '@/lib/view/format';
import { apiHref, compareHref, type Query, sampleHash, taskHref } from '@/lib/view/links';
import { MarkedText } from './marked-text';

export const ITEMS_PER_PAGE = 20;
const SAMPLES_PER_PAGE = samplePageQuery.parse({}).per_page;

interface RowProps {
  item: ChangedItem;
  metric: MetricComparison;
  dataset: string | null;
  format: ValueFormat;
}

function ItemRow({ item, metric, dataset, format }: RowProps) {
  return (
    <tr>
      <th scope="row" className="wrap-anywhere">
        <span className="block font-medium">{item.item}</span>
        {item.a.item !== item.item && <span className="block text-xs text-muted">{item.a.item} in A</span>}
        {item.subset && <span className="block text-xs text-muted">{item.subset}</span>}
        <Difference value={item.difference} format={format} better={metric.better} />{' '}
        <span className="text-muted">{item.change}</span>
      </th>
      <td>
        <SampleText value={item.input} />
      </td>
      <td>
        <SampleText value={item.expected} />
      </td>
      {(['a', 'b'] as const).map((letter) => {
        const { output, score, attempts, task_id, position } = item[letter];
        const other = item[letter === 'a' ? 'b' : 'a'].output;
        const page = Math.floor(position / SAMPLES_PER_PAGE) + 1;
        const samples = taskHref(task_id, { tab: 'samples', dataset, metric: metric.id, page: page > 1 ? page : null });
        return (
          <td key={letter} className="border-l">
            {typeof output === 'string' && typeof other === 'string' && output.trim() !== '' ? (
              <div dir="auto" className="whitespace-pre-wrap wrap-anywhere">
                <MarkedText text={output} other={other} />
              </div>
            ) : (
              <SampleText value={output} />
            )}
            {letter === 'b' && output !== null && output === other && (
              <p className="text-xs text-warn">The same output as A's, scored otherwise.</p>
            )}
            <a
              className="link inline-block py-1 text-xs"
              title="Open the whole sample"
              href={samples + sampleHash(`${dataset}:${position}`)}
            >
              scored {format(score)}
              {attempts > 1 && `, the mean of ${formatCount(attempts)} attempts`}
            </a>
          </td>
        );
      })}
    </tr>
  );
}

interface Props {
  changed: ChangedItems;
  metric: MetricComparison;
  query: Query;
}

export function ChangedItemsSection({ changed: { items, total, offset, dataset }, metric, query }: Props) {
  const format = columnFormat(
    items.flatMap(({ a, b }) => [a.score, b.score]),
    metric.id,
    'sample',
  );
  const directed = isDirected(metric.better);
  const choice = (change: string | undefined, label: string, count: number) => ({
    label: `${label} (${formatCount(count)})`,
    href: compareHref({ ...query, change, page: null }),
    current: query.change === change,
  });
  const download = (type: string) => apiHref(['compare', 'items'], { ...query, page: null, format: type });
  return (
    <Section
      id="items"
      title="Items that changed"
      note={`on ${metric.id}, from A to B, largest change first`}
      actions={
        <>
          <Segmented
            label="Kind of change"
            links={[
              choice(undefined, 'All', metric.items_better + metric.items_worse),
              choice('better', directed ? 'Better' : 'Higher', metric.items_better),
              choice('worse', directed ? 'Worse' : 'Lower', metric.items_worse),
            ]}
          />
          {total > 0 && <DownloadLink href={download('csv')}>CSV</DownloadLink>}
          {total > 0 && <DownloadLink href={download('jsonl')}>JSONL</DownloadLink>}
        </>
      }
    >
      {items.length === 0 ? (
        <Empty title={query.change || offset > 0 ? 'No such items' : 'No shared item changed'} />
      ) : (
        <PlainTable
          label="Items that changed"
          className="min-w-3xl table-fixed"
          headings={[
            { label: 'Item', className: 'w-36' },
            'Input',
            { label: 'Expected', className: 'w-[16%]' },
            { label: 'Output of A', className: 'w-[23%]' },
            { label: 'Output of B', className: 'w-[23%]' },
          ]}
        >
          {items.map((item) => (
            <ItemRow
              key={[item.subset, item.item, item.a.item, item.b.task_id].join('\n')}
              item={item}
              metric={metric}
              dataset={dataset}
              format={format}
            />
          ))}
        </PlainTable>
      )}
      <Pager
        page={offset / ITEMS_PER_PAGE + 1}
        pageSize={ITEMS_PER_PAGE}
        total={total}
        hrefOf={(page) => `${compareHref({ ...query, page })}#items`}
      />
    </Section>
  );
}
