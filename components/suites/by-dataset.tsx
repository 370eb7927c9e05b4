import { heat } from '@/components/charts/heat';
import { extentOf } from '@/components/charts/interval-bar';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { ListPager } from '@/components/ui/list-pager';
import { Value } from '@/components/ui/marks';
import { Section } from '@/components/ui/section';
import { rowsAcross } from '@/lib/services/views/goals/suite-export';
import type { Suite } from '@/lib/services/views/goals/suite-types';
import { columnFormat, formatDifference, formatPercent } from '@/lib/view/format';
import type { Query } from '@/lib/view/links';
import { pageOf } from '@/lib/view/paged';
import { shortNames } from '@/lib/view/short-names';
import { ColumnName } from './column-name';

const DATASETS_PER_PAGE = 100;

/** The values behind the means, each with its difference from the reference. */
export function ByDataset({ suite, period, query }: { suite: Suite; period: Query; query: Query }) {
  const { rows, pager } = pageOf([...suite.columns.entries()], String(query.dataset_page), DATASETS_PER_PAGE);
  const shown = rowsAcross(suite);
  const short = shortNames(suite.systems.map(({ system }) => system));
  const reference = shown.find(({ label }) => label === suite.reference);
  const cut =
    shown.length < suite.systems.length ? ` These are the first ${shown.length} systems; the CSV has all.` : '';
  return (
    <Section
      id="by-dataset"
      title="By dataset"
      note={`A stronger tint is better.${reference ? ' Small figures are differences from the first system.' : ''}${cut}`}
    >
      <PlainTable
        label="Datasets by systems"
        headings={[
          'Dataset',
          numeric('Share of the mean'),
          ...shown.map(({ system, label }) => ({
            ...numeric(short(system, label)),
            className: 'min-w-32 whitespace-normal! wrap-anywhere',
          })),
        ]}
      >
        {rows.map(([at, column]) => {
          const values = shown.map((row) => row.values[at] ?? null);
          const [format, extent] = [columnFormat(values, column.metric.id), extentOf(values)];
          const from = reference?.values[at] ?? null;
          return (
            <tr key={column.name}>
              <th scope="row" className="min-w-40 wrap-anywhere">
                <ColumnName column={column} period={period} />
              </th>
              <td className="num text-muted">{formatPercent(column.share)}</td>
              {shown.map((row, place) => {
                const value = values[place] ?? null;
                const hasDifference = value !== null && from !== null && row !== reference;
                return (
                  <td
                    key={row.label}
                    className="num"
                    style={value === null ? undefined : heat(value, extent, column.metric.better)}
                  >
                    <Value
                      value={value}
                      format={format}
                      note={hasDifference && <span className="text-ink">{formatDifference(value - from, format)}</span>}
                    />
                  </td>
                );
              })}
            </tr>
          );
        })}
      </PlainTable>
      <ListPager pager={pager} name="dataset_page" label="Datasets" anchor="by-dataset" query={query} />
    </Section>
  );
}
