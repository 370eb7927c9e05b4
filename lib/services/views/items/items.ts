import type { Reader } from '@/db/executor';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { questionReader } from '@/lib/services/reading/arms/questions';
import { previewOf, textOf } from '@/lib/services/reading/samples/page';
import { withoutSharedOpening } from '@/lib/services/reading/samples/shared-opening';
import { narrowingOfGroups } from '@/lib/services/reading/sets/arms-within';
import { CSV_BOM, csvRows } from '@/lib/view/csv';
import { plural } from '@/lib/view/format';
import { inputExcerpts } from '../compare/excerpts';
import { type OpenGrid, openGrid } from './open-grid';
import type { ItemFilter, ItemsQuery } from './query';
import { selectItems, strongestFirst, summaryOf, verdictsOn } from './selection';
import type { GridItem, Items } from './types';

export const ITEMS_PER_PAGE = 50;
const MOST_COLUMNS = 40;
const QUESTION_CHARACTERS = 400;
/** A row has one line for its question, so even a short heading that all share is cut. */
const LEAST_CUT = 20;
const ROWS_PER_PIECE = 2_000;

function notesOn({ group, available, arms, grid }: OpenGrid): string[] {
  if (!group) return ['No finished run has per-item scores here.'];
  if (available.length === 0)
    return [`Nothing says which scores of ${group.metric} fail. Choose a threshold, or another metric.`];
  const lacking = group.arms.length - available.length;
  const runs = arms.flatMap(({ judged }) => judged.map(({ run }) => run));
  const broken = runs.filter((run) => run.broken).length;
  const isPart = runs.some(({ key, recorded }) => (group.values.get(key)!.n ?? 0) > recorded!);
  return [
    isPart && 'Only some of the items behind the ranking have samples.',
    lacking > 0 &&
      `${plural(lacking, 'arm is', 'arms are')} left out, being unfinished or without per-item scores that can fail.`,
    grid.unshared > 0 && `${plural(grid.unshared, 'item is', 'items are')} left out, having a score in only one arm.`,
    broken > 0 &&
      `${plural(broken, 'run here looks', 'runs here look')} broken, which makes items seem harder or flakier than they are.`,
  ].filter((note) => note !== false);
}

async function addQuestions(db: Reader, { grid, arms }: OpenGrid, items: number[], rows: GridItem[]): Promise<void> {
  const runs = arms.flatMap(({ judged }) => judged.map(({ run }) => run));
  const questions = await questionReader(db, grid.rows.placesOf, runs)(items);
  const asked = rows.map((row, at) => ({ row, input: questions.get(items[at]!)?.input ?? null }));
  for (const own of groupBy(
    asked.filter(({ input }) => input !== null),
    ({ row }) => row.subset,
  ).values()) {
    for (const [at, excerpt] of inputExcerpts(
      withoutSharedOpening(
        own.map(({ input }) => textOf(input)),
        LEAST_CUT,
      ),
    ).entries())
      own[at]!.row.question = previewOf(excerpt, QUESTION_CHARACTERS);
  }
}

/** One page of a dataset's items against its arms. */
export async function listItems(db: Reader, query: ItemsQuery): Promise<Items> {
  const { offset = 0, limit = ITEMS_PER_PAGE } = query;
  const open = await openGrid(db, query);
  const { grid, group, arms, available, chosen, inSet } = open;
  const { items, total, counts } = selectItems(open, query, offset + limit);
  const columns = strongestFirst(grid).filter((arm, place) => place < MOST_COLUMNS || arm === chosen);
  const page = items.slice(offset);
  const ids = await grid.rows.idsOf(page);
  const rows = page.map((item, at) => ({
    ...summaryOf(grid, item, ids[at]!),
    verdicts: verdictsOn(grid, item, columns),
  }));
  if (query.questions) await addQuestions(db, open, page, rows);
  return {
    dataset: query.dataset,
    ranking: group?.title ?? null,
    rankings: open.rankings.map(({ title }) => title),
    metric: group?.metric ?? null,
    metrics: open.metrics,
    rule: arms[0]?.judged[0]?.rule ?? null,
    subsets: grid.rows.subsets.toSorted(byText),
    arm_labels: available.map(({ label }) => label).sort(byText),
    arms_total: arms.length,
    arms: columns.map((at) => {
      const { items, failed } = grid.columns[at]!;
      return { label: arms[at]!.label, task_id: arms[at]!.runs[0].task_id, items, failed };
    }),
    ...(inSet && group && { set: await narrowingOfGroups(db, inSet, [{ ...group, arms }]) }),
    ...{ counts, notes: notesOn(open), total, offset, limit, items: rows },
  };
}

const HEADER = ['subset', 'item', 'arms', 'failed', 'flaky', 'same_wrong'] as const;

/** Every item that the filter leaves, with every arm's verdict. */
export async function downloadItems(db: Reader, filter: ItemFilter, format: 'csv' | 'jsonl') {
  const open = await openGrid(db, filter);
  const { items } = selectItems(open, filter);
  const columns = strongestFirst(open.grid);
  const labels = columns.map((at) => open.arms[at]!.label);
  const { ids } = await open.grid.rows.alignment();
  function lineOf(item: number): string {
    const [summary, verdicts] = [summaryOf(open.grid, item, ids[item]!), verdictsOn(open.grid, item, columns)];
    if (format === 'csv') return csvRows([[...HEADER.map((column) => summary[column]), ...verdicts]]);
    return `${JSON.stringify({ ...summary, verdicts: Object.fromEntries(labels.map((label, at) => [label, verdicts[at]])) })}\n`;
  }
  async function* text() {
    if (format === 'csv') yield CSV_BOM + csvRows([[...HEADER, ...labels]]);
    for (let start = 0; start < items.length; start += ROWS_PER_PIECE)
      yield items
        .slice(start, start + ROWS_PER_PIECE)
        .map(lineOf)
        .join('');
  }
  return { name: `${filter.dataset}-items-${filter.show ?? 'all'}`, text: text(), notes: notesOn(open) };
}
