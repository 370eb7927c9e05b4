/** A goal's or a dataset's view as its page takes it, with the lists that can be very long paged or cut. */
import { extent } from 'd3-array';
import type { Reader } from '@/db/executor';
import type { Interval } from '@/lib/stats/summary';
import { asChoices, type Paged, pageOf, withFewSettings } from '@/lib/view/paged';
import type { GoalQuery } from './query';
import type { Breakdown, GoalView } from './types';
import { datasetView, goalView } from './view';

const MOST_CELLS = 1000;
const MOST_SLICES = 100;
const LEAST_SLICES = 20;

/** The pages of a breakdown's subsets or values, and of its arms. */
export type BreakdownPlace = { slice_page?: string; arm_page?: string };

export interface BreakdownPages extends Record<'slices' | 'arms', Paged<unknown>['pager']> {
  /** Of the values on all pages, so that a tint means the same on each. */
  extent: Interval;
}

export interface GoalPage extends GoalView {
  /** By the group's title. */
  breakdown_pages: Map<string, BreakdownPages>;
}

function pageOfBreakdown(breakdown: Breakdown, { slice_page, arm_page }: BreakdownPlace) {
  const fitting = Math.floor(MOST_CELLS / Math.max(1, breakdown.arms.length));
  const slices = pageOf(breakdown.rows, slice_page, Math.min(MOST_SLICES, Math.max(LEAST_SLICES, fitting)));
  const armsPerPage = Math.floor(MOST_CELLS / Math.max(1, Math.min(slices.pager.pageSize, slices.pager.total)));
  const arms = pageOf(breakdown.arms, arm_page, armsPerPage);
  const rows = slices.rows.map((row) => ({ ...row, cells: pageOf(row.cells, arm_page, armsPerPage).rows }));
  const [low = 0, high = 0] = extent(
    breakdown.rows.flatMap(({ cells }) => cells),
    (cell) => cell?.value,
  );
  const pages: BreakdownPages = { slices: slices.pager, arms: arms.pager, extent: [low, high] };
  return { breakdown: { ...breakdown, arms: arms.rows, rows }, pages };
}

function asPage(view: GoalView, place: BreakdownPlace): GoalPage {
  const breakdown_pages: GoalPage['breakdown_pages'] = new Map();
  const groups = view.groups.map((whole) => {
    const group = { ...whole, differing: asChoices(whole.differing), arms: whole.arms.map(withFewSettings) };
    if (!group.breakdown) return group;
    const { breakdown, pages } = pageOfBreakdown(group.breakdown, place);
    breakdown_pages.set(group.title, pages);
    return { ...group, breakdown };
  });
  return { ...view, groups, breakdown_pages, metrics: asChoices(view.metrics), breakdowns: asChoices(view.breakdowns) };
}

export const goalPage = async (db: Reader, id: string, query: GoalQuery, place: BreakdownPlace = {}) =>
  asPage(await goalView(db, id, query), place);

export const datasetPage = async (db: Reader, name: string, query: GoalQuery, place: BreakdownPlace = {}) =>
  asPage(await datasetView(db, name, query), place);
