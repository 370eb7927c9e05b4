import { strToU8, zipSync } from 'fflate';
import { columnLetters } from '@/lib/importers/table/names';

/** A cell given as an object is written as it stands: `xml` inside a `c` element with these attributes. */
export type Cell = string | number | boolean | null | { attributes: string; xml: string };

export const dateCell = (serial: number): Cell => ({ attributes: 's="1"', xml: `<v>${serial}</v>` });
export const paddedCell = (value: number): Cell => ({ attributes: 's="2"', xml: `<v>${value}</v>` });

const escaped = (text: string) =>
  text
    .replace(/_(?=x[0-9a-f]{4}_)|\p{Cc}/giu, (char) => `_x${char.charCodeAt(0).toString(16).padStart(4, '0')}_`)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** The files inside a workbook with these sheets. */
export function workbookParts(sheets: Record<string, Cell[][]>, { from1904 = false } = {}) {
  const strings = new Map<string, number>();
  const indexOf = (text: string) => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  function cell(value: Cell, reference: string) {
    if (value === null) return '';
    if (typeof value === 'object') return `<c r="${reference}" ${value.attributes}>${value.xml}</c>`;
    if (typeof value === 'string') return `<c r="${reference}" t="s"><v>${indexOf(value)}</v></c>`;
    return `<c r="${reference}"${typeof value === 'boolean' ? ' t="b"' : ''}><v>${Number(value)}</v></c>`;
  }
  const row = (cells: Cell[], at: number) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, `${columnLetters(column)}${at + 1}`)).join('')}</row>`;
  const relation = (id: string, kind: string, target: string) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${kind}" Target="${target}"/>`;

  const names = Object.keys(sheets);
  const parts: Record<string, string> = {};
  for (const [at, rows] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/sheet${at}.xml`] = `<worksheet><sheetData>${rows.map(row).join('')}</sheetData></worksheet>`;
  }
  const list = names.map((name, at) => `<sheet name="${name}" r:id="s${at}"/>`).join('');
  parts['xl/workbook.xml'] =
    `<workbook><workbookPr date1904="${Number(from1904)}"/><sheets>${list}</sheets></workbook>`;
  parts['xl/_rels/workbook.xml.rels'] = `<Relationships>${[
    ...names.map((_, at) => relation(`s${at}`, 'worksheet', `worksheets/sheet${at}.xml`)),
    relation('t', 'sharedStrings', 'sharedStrings.xml'),
    relation('u', 'styles', '/xl/styles.xml'),
  ].join('')}</Relationships>`;
  parts['xl/sharedStrings.xml'] =
    `<sst>${[...strings.keys()].map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`;
  parts['xl/styles.xml'] =
    '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>';
  return Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]));
}

export const zipped = (parts: Record<string, Uint8Array>) => zipSync(parts, { mtime: '2026-01-01' });

export const workbook = (...given: Parameters<typeof workbookParts>) => zipped(workbookParts(...given));
