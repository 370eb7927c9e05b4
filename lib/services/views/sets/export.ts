import type { Reader } from '@/db/executor';
import type { SavedSet } from '@/lib/domain/saved-set';
import { questionReader } from '@/lib/services/reading/arms/questions';
import { requireSet } from '@/lib/services/reading/sets/find';
import { locateSet } from '@/lib/services/reading/sets/locate';
import { CSV_BOM, csvRows } from '@/lib/view/csv';
import type { Download } from '../declare';
import { RERUN_FORMATS, RERUNS } from './rerun';

export const SET_FORMATS = ['csv', 'jsonl', 'ids', ...RERUN_FORMATS] as const;
export type SetFormat = (typeof SET_FORMATS)[number];

const COLUMNS = ['dataset', 'subset', 'item', 'failed', 'input', 'expected'] as const;
const ITEMS_PER_PIECE = 200;

/** Each item with its question, which is null once the tasks that the set came from are deleted. */
async function* rows(db: Reader, set: SavedSet, format: 'csv' | 'jsonl') {
  if (format === 'csv') yield CSV_BOM + csvRows([[...COLUMNS]]);
  for (const { dataset } of set.datasets) {
    const { members, places, alignment, sources } = (await locateSet(db, set, dataset, []))!;
    const readQuestions = questionReader(db, alignment, sources);
    for (let start = 0; start < members.length; start += ITEMS_PER_PIECE) {
      const own = [...places.subarray(start, start + ITEMS_PER_PIECE)];
      const questions = await readQuestions(own.filter((place) => place >= 0));
      const piece = own.map((place, at) => {
        const { subset, item, failed } = members[start + at]!;
        return { dataset, subset, item, failed, input: null, expected: null, ...questions.get(place) };
      });
      yield format === 'csv'
        ? csvRows(piece.map((row) => COLUMNS.map((column) => row[column])))
        : piece.map((row) => `${JSON.stringify(row)}\n`).join('');
    }
  }
}

/** An id a line. A set of several datasets or subsets names those before each id, parted by tabs. */
function plainIds({ members, datasets }: SavedSet) {
  const broken = members.some(({ item }) => /[\t\r\n]/.test(item));
  const hasSubsets = members.some(({ subset }) => subset !== members[0]!.subset);
  const lines = members.map(({ dataset, subset, item }) =>
    [...(datasets.length > 1 ? [dataset] : []), ...(hasSubsets ? [subset ?? ''] : []), item].join('\t'),
  );
  return {
    text: `${lines.join('\n')}\n`,
    notes: broken ? ['Some ids hold a tab or a line break. JSON Lines keeps them apart.'] : [],
  };
}

const WRITERS = { ids: plainIds, ...RERUNS };

export async function exportSet(db: Reader, name: string, format: SetFormat): Promise<Download> {
  const set = await requireSet(db, name, 'not_found');
  return { name, ...(format === 'csv' || format === 'jsonl' ? { text: rows(db, set, format) } : WRITERS[format](set)) };
}
