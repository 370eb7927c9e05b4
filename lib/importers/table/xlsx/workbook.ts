import path from 'node:path';
import { tooLarge, WHOLE_TEXT_BYTES } from '@/lib/importers/parsing/bytes';
import type { Zip } from '@/lib/importers/parsing/zip';
import { CellText, damagedWorkbook, readXml } from './xml';

export interface Workbook {
  /** The visible worksheets, in order. */
  sheets: { name: string; part: string }[];
  strings: string[];
  /** The number format of each cell style. */
  formats: NumberFormat[];
  /** Dates count from 1904, as in old Mac workbooks. */
  from1904: boolean;
}

/** `width` is that of a format such as 000, which shows 7 as 007. */
export type NumberFormat = { isDate: boolean; width: number };

const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);

function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) return { isDate: isBuiltInDate(id), width: 0 };
  const symbols = code.slice(0, 255).replace(/"[^"]*"|\\.|\[[^\]]*\]/g, '');
  return { isDate: /[dy]/i.test(symbols), width: /^0+$/.test(code) ? symbols.length : 0 };
}

/** Everything but the sheets' cells. Any cell may refer to any of the shared strings, so those are held in memory. */
export async function readWorkbook(zip: Zip, where: string): Promise<Workbook> {
  function part(name: string | undefined) {
    const entry = zip.entries.get(name ?? '');
    if (entry && entry.size > WHOLE_TEXT_BYTES)
      throw tooLarge(`${where}: its text (save it as CSV instead)`, WHOLE_TEXT_BYTES);
    return entry;
  }
  if (!zip.entries.has('xl/workbook.xml')) throw damagedWorkbook(where, 'it has no list of sheets');

  const related = new Map<string | undefined, { kind: string; part: string }>();
  await readXml(part('xl/_rels/workbook.xml.rels'), where, {
    open(name, { Id, Type = '', Target = '' }) {
      if (name !== 'Relationship') return;
      related.set(Id, { kind: path.posix.basename(Type), part: path.posix.resolve('/xl', Target).slice(1) });
    },
  });
  const partOfKind = (wanted: string) => part([...related.values()].find(({ kind }) => kind === wanted)?.part);

  const workbook: Workbook = { sheets: [], strings: [], formats: [], from1904: false };
  await readXml(part('xl/workbook.xml'), where, {
    open(name, attributes) {
      if (name === 'workbookPr') workbook.from1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name !== 'sheet' || (attributes.state ?? 'visible') !== 'visible') return;
      const sheet = related.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
      if (sheet?.kind === 'worksheet') workbook.sheets.push({ name: attributes.name ?? '', part: sheet.part });
    },
  });

  const codes = new Map<number, string | undefined>();
  let section = '';
  await readXml(partOfKind('styles'), where, {
    open(name, { numFmtId, formatCode }) {
      const id = Number(numFmtId);
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      else if (name === 'numFmt' && section === 'numFmts') codes.set(id, formatCode);
      else if (name === 'xf' && section === 'cellXfs') workbook.formats.push(numberFormat(id, codes.get(id)));
    },
    close(name) {
      if (name === section) section = '';
    },
  });

  const text = new CellText();
  await readXml(partOfKind('sharedStrings'), where, {
    open: (name) => text.open(name),
    text: (piece) => text.text(piece),
    close(name) {
      text.close(name);
      if (name === 'si') workbook.strings.push(text.take());
    },
  });
  return workbook;
}
