'use client';

import clsx from 'clsx';
import { Fragment } from 'react';
import { heat } from '@/components/charts/heat';
import { extentOf } from '@/components/charts/interval-bar';
import { distinction } from '@/components/goals/formats';
import { SettingsLine } from '@/components/settings/settings-line';
import { Sheet } from '@/components/table/sheet';
import { Icon } from '@/components/ui/icon';
import { DirectionMark, JudgeMark } from '@/components/ui/marks';
import { parseMetricId } from '@/lib/domain/metric-id';
import type { Matrix, MatrixCell, MatrixColumn, MatrixRow } from '@/lib/services/views/matrix/types';
import { figureHref } from '@/lib/view/figure-links';
import { columnFormat, DASH, formatCount, formatInterval, listedFew, type ValueFormat } from '@/lib/view/format';
// A client component, so that the page carries the cells' figures and not a second copy of all their markup.
import { compareHref, datasetHref, datasetsHref, type Query, suiteHref, taskHref } from '@/lib/view/links';
import { hasNumberedSetting, shortNames } from '@/lib/view/short-names';

const ONE_LINE = 28;

interface Props {
  matrix: Matrix;
  query: Query;
}

/** A folded column's figures are those of the suite of its parts. */
const partsHref = ({ dataset, metric }: MatrixColumn, { period }: Matrix) =>
  suiteHref({ ...period.query, datasets: dataset, metric: metric.id });

function ColumnHeader({ column, matrix, query }: Props & { column: MatrixColumn }) {
  const { key, dataset, title, subset, metric, parts } = column;
  const sorted = query.sort === key;
  const expanded = query.expand === dataset;
  return (
    <th
      scope="col"
      aria-sort={sorted ? 'other' : undefined}
      className={clsx('px-2 py-1 text-right', column.depth > 0 && 'bg-sunken')}
    >
      <div className="ml-auto flex w-max max-w-36 flex-col items-end leading-6 *:max-w-full">
        {column.has_subsets && (
          <a
            className="link font-normal"
            data-keep-scroll
            href={datasetsHref({ ...query, expand: expanded ? null : dataset })}
          >
            {expanded ? 'Hide' : 'Show'} {parts.length > 0 ? `${parts.length} parts` : 'subsets'}
            <span className="sr-only"> of {title}</span>
          </a>
        )}
        {subset === null && title !== dataset && (
          <span
            className="line-clamp-3 leading-4 font-normal wrap-anywhere"
            title={[title, column.separate_because].filter(Boolean).join('. ')}
          >
            {distinction(column)}
          </span>
        )}
        <a
          className={clsx(
            'link-quiet line-clamp-3 my-1 min-w-6 leading-4 wrap-anywhere',
            column.depth <= 1 && 'text-ink',
          )}
          title={subset ?? title}
          href={
            parts.length > 0
              ? partsHref(column, matrix)
              : datasetHref(dataset, {
                  ...matrix.period.query,
                  ranking: title === dataset ? null : column.ranking,
                  by: subset && 'subset',
                })
          }
        >
          {subset ?? dataset}
        </a>
        <a
          className={clsx('link-quiet flex min-w-6 items-center justify-end gap-1 font-normal', sorted && 'text-ink')}
          title={`Sort by ${metric.id}, best first`}
          data-keep-scroll
          href={datasetsHref({ ...query, sort: sorted ? null : key, row_offset: null })}
        >
          {sorted && <Icon name="down" />}
          {metric.judged && <JudgeMark of={metric} compact />}
          <span className="truncate">{parseMetricId(metric.id).name}</span>
          <DirectionMark better={metric.better} compact />
        </a>
      </div>
    </th>
  );
}

const caveatsOf = (cell: MatrixCell) => [
  ...(cell.partial ? ['too few items to be ranked'] : []),
  ...(cell.departs.length > 0 ? [`differs from its row in ${listedFew(cell.departs, 8)}`] : []),
  ...cell.marks,
];

function cellTitle(cell: MatrixCell, format: ValueFormat): string {
  const facts = [
    cell.pooled && 'pooled from several runs',
    cell.n !== null && `n ${formatCount(cell.n)}`,
    cell.ci && `95% interval ${formatInterval(cell.ci, format)}`,
  ];
  return [cell.label, ...facts, ...caveatsOf(cell)].filter(Boolean).join(', ');
}

function GapLink({ gap, period }: { gap: MatrixRow['gaps'][number]; period: Query }) {
  return (
    <a
      className="link-quiet text-xs font-normal text-warn"
      href={taskHref(gap.task_id, { ...period, dataset: gap.dataset })}
    >
      {gap.reason}
      {gap.column === null && ` on ${gap.dataset}`}
    </a>
  );
}

/** Where a row's settings stand beside those of another row of its system. */
function differencesHref(row: MatrixRow, { rows, columns, period }: Matrix): string | null {
  for (const other of rows.filter((other) => other !== row && other.system === row.system)) {
    const at = row.cells.findIndex((cell, index) => cell && other.cells[index]);
    if (at < 0) continue;
    const sides = { a: other.cells[at]!.task_id, b: row.cells[at]!.task_id };
    return `${compareHref({ ...sides, dataset: columns[at]!.dataset, scope: 'arm', ...period.query })}#configuration`;
  }
  return null;
}

function RowHeader({ row, name, matrix }: { row: MatrixRow; name: string; matrix: Matrix }) {
  const differences = hasNumberedSetting(row.label) && differencesHref(row, matrix);
  return (
    <th
      scope="row"
      className={clsx(
        'max-w-80 min-w-40 border-r font-medium wrap-anywhere',
        name.length > ONE_LINE ? 'lg:min-w-80' : 'sm:min-w-52',
      )}
    >
      <span title={row.label}>{name}</span>
      {differences && (
        <a className="link ml-2 text-xs font-normal whitespace-nowrap" href={differences}>
          what differs
        </a>
      )}
      <SettingsLine label={row.label} settings={row.settings} />
      {row.gaps
        .filter(({ column }) => column === null)
        .map((gap) => (
          <div key={gap.dataset}>
            <GapLink gap={gap} period={matrix.period.query} />
          </div>
        ))}
    </th>
  );
}

export function MatrixTable({ matrix, query }: Props) {
  const period = matrix.period.query;
  const short = shortNames(matrix.rows.map(({ system }) => system));
  const columns = matrix.columns.map((column, index) => {
    const cells = matrix.rows.flatMap((row) => row.cells[index] ?? []);
    const format = columnFormat(
      cells.map((cell) => cell.value),
      column.metric.id,
      'cell',
    );
    return { ...column, format, extent: extentOf(cells.filter((cell) => !cell.partial).map((cell) => cell.value)) };
  });
  return (
    <Sheet
      label="Systems by datasets"
      className="[&_td]:px-2 [&_td]:text-right [&_td]:whitespace-nowrap [&_td]:tabular-nums [&_td:not(:has(a))]:text-muted"
    >
      <thead>
        <tr>
          <th scope="col">System</th>
          {matrix.columns.map((column) => (
            <ColumnHeader key={column.key} column={column} matrix={matrix} query={query} />
          ))}
        </tr>
      </thead>
      <tbody>
        {matrix.rows.map((row, place) => (
          <Fragment key={place}>
            {query.group === 'family' && row.family !== matrix.rows[place - 1]?.family && (
              <tr>
                <th scope="rowgroup" colSpan={columns.length + 1} className="bg-sunken font-semibold">
                  <span className="sticky left-3">{row.family ?? 'No family'}</span>
                </th>
              </tr>
            )}
            <tr>
              <RowHeader row={row} name={short(row.system, row.label)} matrix={matrix} />
              {columns.map(({ key, dataset, ranking, subset, metric, format, extent }, index) => {
                const cell = row.cells[index];
                const gap = row.gaps.find(({ column }) => column === key);
                if (!cell) return <td key={key}>{gap ? <GapLink gap={gap} period={period} /> : DASH}</td>;
                return (
                  <td key={key} style={cell.partial ? undefined : heat(cell.value, extent, metric.better)}>
                    <a
                      className={cell.best ? 'font-bold hover:underline' : 'hover:underline'}
                      href={
                        matrix.columns[index]!.parts.length > 0
                          ? partsHref(matrix.columns[index]!, matrix)
                          : figureHref({ ...cell, dataset, ranking, subset, metric: metric.id }, period)
                      }
                      title={cellTitle(cell, format)}
                    >
                      {caveatsOf(cell).length > 0 && '* '}
                      {format(cell.value)}
                      {cell.best && <span className="sr-only"> (best)</span>}
                    </a>
                  </td>
                );
              })}
            </tr>
          </Fragment>
        ))}
      </tbody>
    </Sheet>
  );
}
