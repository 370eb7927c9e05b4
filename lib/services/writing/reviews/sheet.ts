/** Reviews from a download of samples that someone has filled in. */
import { Readable } from 'node:stream';
import type { Db } from '@/db/executor';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import type { Json } from '@/lib/domain/records';
import { SHEET_COLUMNS } from '@/lib/domain/review';
import { listFiles } from '@/lib/importers/finding/tree';
import type { InputFile } from '@/lib/importers/format';
import { readWholeText } from '@/lib/importers/parsing/bytes';
import { delimitedTable } from '@/lib/importers/table/delimited';
import { gridTable } from '@/lib/importers/table/grid';
import { readBoolean, readNumber, readVerdict } from '@/lib/importers/table/numbers';
import { tableKind } from '@/lib/importers/table/open';
import { quote, rowProblem, type Table } from '@/lib/importers/table/table';
import { sheetsOf } from '@/lib/importers/table/xlsx/sheets';
import { findTask, requireTask } from '@/lib/services/reading/task/find';
import { unescapedCell } from '@/lib/view/csv';
import { listed } from '@/lib/view/format';
import { createUploadFolder, removeFolder, saveFile } from '../import/scratch-folder';
import { addReviewLines } from './add';
import { checkedLine, parseReviewLines, type ReviewLine, tooManyReviews } from './lines';

const OPTIONS = { tz: 'UTC' };

async function tablesOf(file: InputFile): Promise<Table[]> {
  const kind = await tableKind(file);
  if (kind === 'delimited') return [await delimitedTable(file, OPTIONS)].filter((table) => table !== null);
  if (kind !== 'workbook')
    throw new Problem('invalid', `${file.name}: expected a CSV or xlsx sheet with some rows, or a .jsonl file.`);
  const tables: (Table | null)[] = [];
  for (const { name, grid } of await sheetsOf(file)) tables.push(await gridTable(name, grid, OPTIONS, false));
  return tables.filter((table) => table !== null);
}

function verdictIn(text: string) {
  const passes = readVerdict(text) ?? readBoolean(text);
  return passes === undefined
    ? text.toLowerCase().replace(/^bad(?:[ _-]item)?$/, 'bad_item')
    : passes
      ? 'pass'
      : 'fail';
}

/** A row whose review cells are all empty says nothing, and an empty cell withdraws nothing. */
async function* filledRows(table: Table): AsyncGenerator<[ReviewLine, report: string | undefined]> {
  const header = table.header!.map((label) => label.toLowerCase());
  // A download names its column so where a metric or tag has the plain name.
  const columnOf = (name: string) =>
    header.includes(`sample.${name}`) ? header.indexOf(`sample.${name}`) : header.indexOf(name);
  if (SHEET_COLUMNS.every((name) => columnOf(name) < 0)) return;
  for await (const { rows, numbers } of table.batches()) {
    for (const [at, row] of rows.entries()) {
      const number = numbers[at]!;
      const cell = (name: string) => unescapedCell(String((row as Json[])[columnOf(name)] ?? '')) || undefined;
      const [verdict, score, note] = SHEET_COLUMNS.map((name) => cell(name)?.trim() || undefined);
      if (!verdict && !score && !note) continue;
      const numberIn = (name: string, text: string | undefined) => {
        const read = text === undefined ? undefined : readNumber(text, name);
        if (read === null) throw rowProblem(table.name, number, `${quote(text)} is not a number`, name);
        return read?.value;
      };
      const line = checkedLine(number, `${table.name}, row ${number}`, () => ({
        ...{ dataset: cell('dataset'), subset: cell('subset'), item: cell('item'), metric: cell('metric') },
        ...{ repeat: numberIn('repeat', cell('repeat')), score: numberIn('review_score', score) },
        ...{ verdict: verdict && verdictIn(verdict), note, blind: Boolean(readBoolean(cell('blind') ?? '')) },
      }));
      yield [line, cell('report_id')];
    }
  }
}

async function linesOfSheet(db: Db, id: string, file: InputFile, most: number): Promise<ReviewLine[]> {
  const task = await requireTask(db, id);
  const own = new Set<string | undefined>([undefined, task.id]);
  const lines: ReviewLine[] = [];
  for (const table of await tablesOf(file)) {
    for await (const [line, report] of filledRows(table)) {
      // Another task has the same items, and the marks are of its answers.
      if (!own.has(report) && (await findTask(db, report!))?.key !== task.key)
        throw rowProblem(
          table.name,
          line.line,
          `it is a sample of the task ${quote(report)}. Import the sheet there.`,
          'report_id',
        );
      own.add(report);
      if (lines.push(line) > most) throw tooManyReviews(most);
    }
  }
  if (lines.length > 0) return lines;
  throw new Problem('invalid', `${file.name}: no row has anything in the columns ${listed(SHEET_COLUMNS)}.`);
}

/** Stores a sheet's reviews, or those of a file of JSON Lines, whole or not at all. */
export async function importReviews(db: Db, id: string, path: string, author: string, name = path, most = Infinity) {
  const [found, ...others] = await listFiles([path]);
  if (!found || others.length > 0) throw new Problem('invalid', `${name}: give one file, not a folder.`);
  const file = { ...found, name };
  const lines = /\.(?:jsonl|ndjson)$/i.test(name)
    ? parseReviewLines(await readWholeText(file), `${name}, `, most)
    : await linesOfSheet(db, id, file, most);
  return addReviewLines(db, id, lines, author);
}

export async function importSentReviews(db: Db, id: string, name: string, content: Uint8Array, author: string) {
  const folder = await createUploadFolder();
  try {
    await saveFile(folder, 'sheet', Readable.from([content]), undefined);
    return await importReviews(db, id, `${folder}/sheet`, author, name, LIMITS.reviewsPerRequest);
  } finally {
    await removeFolder(folder);
  }
}
