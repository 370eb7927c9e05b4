import type { Reader } from '@/db/executor';
import { validate } from '@/lib/domain/validate';
import { asChoices, pageOf, withFewSettings } from '@/lib/view/paged';
import { suiteQuery } from '../suites/query';
import { suite } from '../suites/suite';
import { fromMatrix } from './matrix';
import type { MatrixQuery } from './query';
import type { Matrix } from './types';

const PARTS_PER_PAGE = 70;

/** A dataset that is opened may have thousands of subsets or parts. */
function withPageOfParts({ columns, rows, ...grid }: Matrix, page: string | undefined) {
  const parts = pageOf(
    columns.filter(({ depth }) => depth > 0),
    page,
    PARTS_PER_PAGE,
  );
  const onPage = new Set(parts.rows);
  const isShown = (_: unknown, at: number) => columns[at]!.depth === 0 || onPage.has(columns[at]!);
  const shown = rows.map((row) => ({ ...withFewSettings(row), cells: row.cells.filter(isShown) }));
  return {
    ...grid,
    differing: asChoices(grid.differing),
    columns: columns.filter(isShown),
    rows: shown,
    part_paging: parts.pager,
  };
}
export type MatrixOnPage = ReturnType<typeof withPageOfParts>;

/**
 * The matrix with a verdict over its columns: over the datasets that `suiteAsked` names, else over the most of those on
 * show that two systems share. The verdict is null where there is too little to decide.
 */
export async function matrixPage(
  db: Reader,
  query: MatrixQuery,
  suiteAsked: Record<string, string | undefined>,
  partPage?: string,
) {
  const page = await fromMatrix(db, query, { name: [suiteAsked, partPage] }, async ({ grid: whole, read }) => {
    const grid = withPageOfParts(whole, partPage);
    const datasets = [...new Set(whole.columns.flatMap(({ dataset, parts }) => (parts.length > 0 ? parts : dataset)))];
    if (suiteAsked.datasets || datasets.length < 2 || grid.rows.length < 2) return { grid, verdict: null };
    const verdict = await suite(db, validate(suiteQuery, suiteAsked), { datasets, read });
    return { grid, verdict: verdict.columns.length < 2 ? null : verdict };
  });
  // These may be other datasets than those on show.
  return suiteAsked.datasets ? { ...page, verdict: await suite(db, validate(suiteQuery, suiteAsked)) } : page;
}
