import { Problem } from '@/lib/domain/errors';
import { isFaultOfFile } from '@/lib/domain/memory';
import { headText } from '../finding/tree';
import type { ImportOptions, InputFile, TableOptions } from '../format';
import { isZip } from '../parsing/zip';
import { Columns } from './columns';
import { delimitedTable } from './delimited';
import { frameTable, isFrame, parquetTable } from './frames';
import { gridTable } from './grid';
import { withGuesses } from './guess';
import { holdsResults } from './guess/is-results';
import { jsonArrayTable, jsonLinesTable } from './json-rows';
import { columnName, roleOf } from './names';
import type { OpenTable, TableKind } from './opened';
import { firstRows, type Table } from './table';

const FIRST_ROWS = 1000;

/** Which reader suits the file, if any does. A JSON document that is one object is no table, unless it is a data frame. */
export async function tableKind(file: InputFile): Promise<TableKind | null> {
  const extension = /\.(csv|tsv|tab|txt|json|jsonl|ndjson|xls[xm]|parquet)$/i.exec(file.name)?.[1]?.toLowerCase();
  // Excel keeps a file named ~$book.xlsx beside an open book.xlsx.
  if (!extension || file.size === 0 || /(?:^|\/)(?:~\$|\._)[^/]*$/.test(file.name)) return null;
  if (extension.startsWith('xls')) return 'workbook';
  if (extension === 'parquet') return 'parquet';
  if (!extension.includes('json')) return 'delimited';
  const head = (await headText(file)).trimStart();
  if (head.startsWith('[') && !/^\[.*\][ \t\r]*\n\s*\[/.test(head)) return 'json-array';
  if (extension !== 'json' || !head.startsWith('{') || /^\{.*\}[ \t\r]*\n\s*\{/.test(head)) return 'json-lines';
  return isFrame(head) ? 'json-frame' : null;
}

async function open(table: Table, options: ImportOptions): Promise<OpenTable> {
  const batches = table.batches();
  const { isWhole, ...first } = await firstRows(batches, FIRST_ROWS).finally(() => batches.return(undefined));
  return withGuesses({ table, first, isWhole, columns: new Columns(table, first.rows, options) }, options);
}

async function openSheets(file: InputFile, options: ImportOptions): Promise<OpenTable[]> {
  if (!isZip(await file.head())) {
    throw new Problem(
      'invalid',
      `${file.name}: not an xlsx workbook, or one with a password. Save it as plain xlsx or CSV.`,
    );
  }
  const { sheetsOf } = await import('./xlsx/sheets');
  const sheets = await sheetsOf(file);
  const opened: OpenTable[] = [];
  const faults: Problem[] = [];
  for (const { name, grid } of sheets) {
    const table = await gridTable(name, grid, options, false);
    if (!table) continue;
    try {
      opened.push(await open(table, options));
    } catch (error) {
      // A sheet of notes or charts need not be a tidy table.
      if (!isFaultOfFile(error) || table.header!.some((label) => roleOf(columnName(label)))) throw error;
      faults.push(error);
    }
  }
  const all = opened.filter((sheet) => holdsResults(sheet, options));
  const results = all.some(({ columns }) => columns.isStated) ? all.filter(({ columns }) => columns.isStated) : all;
  // Beside sheets of samples, a sheet of totals says the same again.
  const samples = results.filter(({ columns }) => !columns.isSummary);
  const widest = opened.toSorted((a, b) => b.columns.all.length - a.columns.all.length).slice(0, 1);
  const chosen = [samples, results, faults.length > 0 ? [] : widest].find((some) => some.length > 0);
  if (!chosen) throw faults[0] ?? noHeader(file, options);
  for (const { name } of sheets) {
    if (!chosen.some(({ table }) => table.name === name))
      chosen[0]!.table.notes.push({ fact: `passed over ${name.slice(file.name.length + 2)}.` });
  }
  return chosen;
}

function noHeader(file: InputFile, { headerRow }: TableOptions): Problem {
  const cause = headerRow
    ? `row ${headerRow} holds no column names`
    : 'found no header row with two or more column names';
  return new Problem('invalid', `${file.name}: ${cause}.`);
}

/** The file's table, or each sheet of results in a workbook. Never empty. */
export async function openTables(file: InputFile, kind: TableKind, options: ImportOptions): Promise<OpenTable[]> {
  if (kind === 'workbook') return openSheets(file, options);
  if (kind === 'json-lines') return [await open(jsonLinesTable(file, Boolean(options.watching)), options)];
  if (kind === 'json-array') return [await open(await jsonArrayTable(file), options)];
  if (kind === 'json-frame') return [await open(await frameTable(file, (await headText(file)).trimStart()), options)];
  if (kind === 'parquet') return [await open(await parquetTable(file), options)];
  const table = await delimitedTable(file, options);
  if (!table) throw noHeader(file, options);
  return [await open(table, options)];
}
