import { LIMITS } from '@/lib/domain/limits';
import { checkFits } from '@/lib/domain/memory';
import type { Json } from '@/lib/domain/records';
import { tooLarge } from '@/lib/importers/parsing/bytes';
import { openZip, type ZipEntry } from '@/lib/importers/parsing/zip';
import type { InputFile } from '../../format';
import { EPOCH_SERIAL } from '../dates';
import type { Grid } from '../grid';
import { lightBatches, quote, type RowBatch } from '../table';
import { readWorkbook, type Workbook } from './workbook';
import { CellText, damagedWorkbook, scanXml, type XmlHandlers } from './xml';

const DAYS_FROM_1900_TO_1904 = 1462;
const LAST_SERIAL = 2_958_465;
const MAX_COLUMNS = 16_384;
const BATCH_ROWS = 1000;
/** A row is a list up to its last cell, so a lone cell far to the right takes much room. */
const BATCH_CELLS = 250_000;
/** Once the cells' text is this many times the sheet's size, it costs little to add all of it up before going on. */
const SUSPECT_GROWTH = 10;

function columnIndex(reference: string): number {
  let index = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) index = index * 26 + reference.charCodeAt(at) - 64;
  return index - 1;
}

function cellValue(workbook: Workbook, { t: type = 'n', s: style }: Record<string, string>, text: string): Json {
  if (text === '') return null;
  if (type === 'b') return text === '1' || text === 'true';
  if (type === 's') {
    const shared = workbook.strings[Number(text)];
    if (shared === undefined) throw new Error('a cell refers to text that is not there');
    return shared;
  }
  const number = Number(text);
  if (type !== 'n' || !Number.isFinite(number)) return text;
  const format = workbook.formats[Number(style)];
  if (format?.isDate && number >= 0 && number < LAST_SERIAL) {
    const days = number + (workbook.from1904 ? DAYS_FROM_1900_TO_1904 : 0) - EPOCH_SERIAL;
    // A spreadsheet's times have no zone.
    return new Date(Math.round(days * 86_400_000)).toISOString().replace(/(?:T00:00:00)?\.000Z$|Z$/, '');
  }
  return format && format.width > text.length && /^\d+$/.test(text) ? text.padStart(format.width, '0') : number;
}

/** A shared string is in the file once, however many cells show it. */
async function checkSharedText(file: InputFile, { strings }: Workbook, sheet: ZipEntry): Promise<void> {
  let isShared = false;
  let total = 0;
  const pieces = scanXml(sheet, file.name, {
    open(name, { t: type }) {
      if (name === 'c') isShared = type === 's';
    },
    text(index) {
      if (isShared && index.trim()) total += strings[Number(index)]?.length ?? 0;
    },
  });
  for await (const _ of pieces)
    if (total > LIMITS.unpackedBytes) throw tooLarge(`${file.name}: the text of its cells`, LIMITS.unpackedBytes);
}

async function* readSheet(file: InputFile, workbook: Workbook, part: string): AsyncGenerator<RowBatch<Json[]>> {
  let batch: RowBatch<Json[]> = { rows: [], numbers: [] };
  let row: Json[] = [];
  let number = 0;
  let cells = 0;
  let characters = 0;
  /** Of the row that is being read. */
  let written = 0;
  let column = -1;
  let cell: Record<string, string> = {};
  const text = new CellText();
  const handlers: XmlHandlers = {
    open(name, attributes) {
      text.open(name);
      if (name === 'c') {
        cell = attributes;
        column = cell.r ? columnIndex(cell.r) : column + 1;
        if (column < 0 || column >= MAX_COLUMNS) throw new Error('a cell lies outside the sheet');
      } else if (name === 'row') {
        row = [];
        written = 0;
        column = -1;
        number = Math.max(number + 1, Number(attributes.r) || 0);
      }
    },
    text(piece) {
      written += piece.length;
      text.text(piece);
    },
    close(name) {
      text.close(name);
      if (name === 'c') {
        const value = cellValue(workbook, cell, text.take());
        if (value !== null) row[column] = value;
        if (typeof value === 'string') characters += value.length;
      } else if (name === 'row' && row.length > 0) {
        batch.rows.push(Array.from(row, (value) => value ?? null));
        cells += row.length;
        batch.numbers.push(number);
      }
    },
  };

  const zip = await openZip(file);
  try {
    const entry = zip.entries.get(part);
    if (!entry) throw damagedWorkbook(file.name, 'a sheet is missing');
    let pieces = 0;
    let isChecked = false;
    for await (const _ of scanXml(entry, file.name, handlers)) {
      checkFits(written, `${file.name}, row ${number},`);
      if (!isChecked && characters > SUSPECT_GROWTH * entry.size) {
        await checkSharedText(file, workbook, entry);
        isChecked = true;
      }
      if (cells < BATCH_CELLS && batch.rows.length < (++pieces % 64 === 0 ? 1 : BATCH_ROWS)) continue;
      yield* lightBatches(file.name, batch);
      batch = { rows: [], numbers: [] };
      cells = 0;
    }
    yield* lightBatches(file.name, batch);
  } finally {
    zip.close();
  }
}

export async function sheetsOf(file: InputFile): Promise<{ name: string; grid: Grid }[]> {
  const zip = await openZip(file);
  const workbook = await readWorkbook(zip, file.name).finally(() => zip.close());
  if (workbook.sheets.length === 0) throw damagedWorkbook(file.name, 'it has no visible sheet');
  return workbook.sheets.map(({ name, part }) => ({
    name: workbook.sheets.length === 1 ? file.name : `${file.name}, sheet ${quote(name)}`,
    grid: () => readSheet(file, workbook, part),
  }));
}
