import type { Reader } from '@/db/executor';
import { csvFile, csvRows } from '@/lib/view/csv';
import { everyPage } from './matrix';
import type { MatrixQuery } from './query';
import type { Matrix } from './types';

const HEADER = 'system arm family dataset group subset metric value ci_low ci_high n partial marks task'.split(' ');

const cellRows = ({ rows, columns }: Matrix) =>
  rows.flatMap(({ system, family, cells }) =>
    cells.flatMap((cell, at) => {
      if (!cell) return [];
      const { dataset, title, subset, metric } = columns[at]!;
      const figures = [cell.value, cell.ci?.[0], cell.ci?.[1], cell.n, cell.partial, cell.marks.join('; ')];
      return [[system, cell.label, family, dataset, title, subset, metric.id, ...figures, cell.task_id]];
    }),
  );

/** A row for each measured cell, on every page, read a page of datasets at a time. A bad query throws before any text. */
export async function matrixCsv(db: Reader, query: MatrixQuery): Promise<AsyncIterable<string>> {
  const pages = everyPage(db, query);
  const first: Matrix = (await pages.next()).value;
  async function* text() {
    yield csvFile(HEADER, cellRows(first));
    for await (const page of pages) yield csvRows(cellRows(page));
  }
  return text();
}
