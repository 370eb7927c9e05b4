import type { Json } from '@/lib/domain/records';
import { openZip } from '@/lib/importers/parsing/zip';
import type { InputFile } from '../../format';
import { EPOCH_SERIAL } from '../dates';
import type { Grid } from '../grid';
import { quote, type RowBatch } from '../table';
import { readWorkbook, type Workbook } from './workbook';
import { CellText, damagedWorkbook, scanXml, type XmlHandlers } from './xml';

const DAYS_FROM_1900_TO_1904 = 1462;
const LAST_SERIAL = 2_958_465;
const MAX_COLUMNS = 16_384;
const BATCH_ROWS = 1000;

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

async function* readSheet(file: InputFile, workbook: Workbook, part: string): AsyncGenerator<RowBatch<Json[]>> {
  let batch: RowBatch<Json[]> = { rows: [], numbers: [] };
  let row: Json[] = [];
  let number = 0;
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
        column = -1;
        number = Math.max(number + 1, Number(attributes.r) || 0);
      }
    },
    text: (piece) => text.text(piece),
    close(name) {
      text.close(name);
      if (name === 'c') {
        const value = cellValue(workbook, cell, text.take());
        if (value !== null) row[column] = value;
      } else if (name === 'row' && row.length > 0) {
        batch.rows.push(Array.from(row, (value) => value ?? null));
        batch.numbers.push(number);
      }
    },
  };

  const zip = await openZip(file);
  try {
    const entry = zip.entries.get(part);
    if (!entry) throw damagedWorkbook(file.name, 'a sheet is missing');
    let pieces = 0;
    for await (const _ of scanXml(entry, file.name, handlers)) {
      if (batch.rows.length < (++pieces % 64 === 0 ? 1 : BATCH_ROWS)) continue;
      yield batch;
      batch = { rows: [], numbers: [] };
    }
    yield batch;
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
