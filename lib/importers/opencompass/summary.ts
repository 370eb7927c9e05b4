import Papa from 'papaparse';
import { Problem } from '@/lib/domain/errors';
import type { InputFile } from '../format';
import { readWholeText } from '../parsing/bytes';
import { asNumber } from '../parsing/json';

/** The header as the CSV and Markdown summaries write it, or a spreadsheet saves it. The text summary holds the CSV. */
const HEADER = /^[ |"]*dataset[ "]*([,;\t|])[ "]*version[ "]*\1[ "]*metric[ "]*\1[ "]*mode[ "]*\1/im;
const TEXT_SUMMARY = /^\d{8}_\d{6}\r?\ntabulate format/;
const LINES_ABOVE_HEADER = 5;
const FIXED_COLUMNS = 4;
const MISSING = /^(-|–|—|-?inf|nan|n\/a|na|null|none|)$/i;

export interface SummaryRow {
  dataset: string;
  /** A hash of the prompt and inference settings. Null for a group. */
  version: string | null;
  /** Null in a row of dashes. */
  metric: string | null;
  mode: string | null;
  value: number | null;
  /** The cell is a dash, as opposed to a score that is not a number. */
  absent: boolean;
}

export function isSummary(head: string): boolean {
  return TEXT_SUMMARY.test(head) || HEADER.test(head.split('\n', LINES_ABOVE_HEADER + 1).join('\n'));
}

const stated = (cell: string | undefined) => (cell === undefined || cell === '' || cell === '-' ? null : cell);

function scoreIn(cell: string, where: string): number | null {
  const value = asNumber(cell.replace(/^(-?\d+),(\d{1,2})$/, '$1.$2'));
  if (value === null && !MISSING.test(cell))
    throw new Problem('invalid', `${where}: "${cell.slice(0, 40)}" is not a number`);
  return value;
}

/** Each model's rows. */
export async function readSummary(file: InputFile): Promise<Map<string, SummaryRow[]>> {
  const text = await readWholeText(file);
  const header = HEADER.exec(text);
  if (!header)
    throw new Problem('invalid', `${file.name}: the summary's table is missing, so the file may be cut short`);
  const delimiter = header[1]!;
  const firstLine = text.slice(0, header.index).split('\n').length;
  const lines = text
    .slice(header.index)
    .split(/^\$\$\$/m, 1)[0]!
    .replace(/\r\n?/g, '\n');
  const table = Papa.parse<string[]>(lines.replace(/^\||\| ?$/gm, ''), { delimiter, newline: '\n' }).data;
  const [names = [], ...rows] = table.map((cells) => cells.map((cell) => cell.trim()));
  const width = names.findLastIndex(Boolean) + 1;
  const models = names.slice(FIXED_COLUMNS, width).map((name) => ({ name, rows: [] as SummaryRow[] }));

  for (const [index, cells] of rows.entries()) {
    const where = `${file.name}, line ${firstLine + index + 1}`;
    if (!cells[0] && cells.slice(FIXED_COLUMNS).some((cell) => asNumber(cell) !== null)) {
      throw new Problem('invalid', `${where}: the scores have no dataset`);
    }
    if (!cells[0] || /^:?-{3,}:?$/.test(cells[1] ?? '') || !cells.slice(1).some(Boolean)) continue;
    if (cells.length < width)
      throw new Problem('invalid', `${where}: ${cells.length} cells where the header has ${width}`);
    // OpenCompass quotes nothing, so a comma in a metric's name splits it.
    const surplus = Math.max(0, cells.findLastIndex(Boolean) + 1 - width);
    const metric = stated(cells.splice(2, 1 + surplus).join(delimiter));
    const [dataset, version, mode, ...scores] = cells;
    if (surplus > 0 && asNumber(mode) !== null) {
      throw new Problem('invalid', `${where}: ${width + surplus} cells where the header has ${width}`);
    }
    for (const [column, model] of models.entries()) {
      const cell = scores[column]!;
      const value = scoreIn(cell, `${where}, column ${model.name}`);
      const absent = metric === null || stated(cell) === null;
      model.rows.push({ dataset, version: stated(version), metric, mode: stated(mode), value, absent });
    }
  }
  return new Map(models.filter(({ name }) => name !== '').map(({ name, rows: own }) => [name, own]));
}
