import type { Json } from '@/lib/domain/records';
import { isScore } from './columns';
import { columnName, roleOf, soundsLikeMetric } from './names';
import { isMissing, readVerdict } from './numbers';

export const HEADER_SEARCH_ROWS = 50;
const LONGEST_COMPARED = 200;

export const isFilled = (cell: Json | undefined) => (typeof cell === 'string' ? cell.trim() !== '' : cell != null);

interface Shape {
  index: number;
  filled: number;
  /** How many of its cells are names that Steelyard knows, or that the user mapped. */
  known: number;
  /** It holds a value, or a word that its column has in another row too. */
  isData: boolean;
}

const isValue = (text: string) => isScore(text, '') || readVerdict(text) !== undefined || isMissing(text);

function shapesOf(rows: Json[][], mapped: string[]): Shape[] {
  const mappedNames = new Set(mapped.map(columnName));
  const isKnown = (name: string) =>
    roleOf(name) || mappedNames.has(name) || (name.length < 30 && soundsLikeMetric(name));
  const texts = rows.map((row) =>
    row.map((cell) => (isFilled(cell) ? String(cell).slice(0, LONGEST_COMPARED).trim() : '')),
  );
  // A header is given again where files were joined, which makes no data of it.
  const distinct = new Map(texts.map((row) => [row.join('\0'), row]));
  const counts = new Map<string, number>();
  for (const row of distinct.values())
    for (const [at, text] of row.entries()) counts.set(`${at} ${text}`, (counts.get(`${at} ${text}`) ?? 0) + 1);
  return texts.map((row, index) => {
    const cells = row.filter(Boolean);
    const recurs = row.filter((text, at) => text && counts.get(`${at} ${text}`)! > 1);
    const known = new Set(cells.map(columnName).filter(isKnown)).size;
    // A title may say "Model" just above the column of that name.
    const isData = cells.some(isValue) || recurs.some((text) => !roleOf(columnName(text)));
    return { index, filled: cells.length, known, isData };
  });
}

function isBetter(row: Shape, best: Shape, below: Shape[]): boolean {
  const widths = below.map(({ filled }) => filled).sort((a, b) => a - b);
  const isNarrow = best.filled < row.filled && best.filled < widths[widths.length >> 1]!;
  if (row.isData) return (isNarrow || best.isData) && row.known > 1 && row.known > best.known + 1;
  if (row.known > 1 && row.known > best.known) return true;
  if (best.known > 1 && row.known < best.known) return false;
  return isNarrow || (best.isData && row === below[0] && row.filled >= best.filled && row.known >= best.known);
}

/**
 * The first row of two or more cells, unless a later one shows it to be a title: by spanning a table that it does not,
 * or by holding names where it holds values. The index is -1 without such a row.
 */
export function findHeader(rows: Json[][], mapped: string[]): { index: number; known: number } {
  const shapes = shapesOf(rows.slice(0, HEADER_SEARCH_ROWS), mapped).filter(({ filled }) => filled > 1);
  let best = 0;
  for (let at = 1; at < shapes.length; at++)
    if (isBetter(shapes[at]!, shapes[best]!, shapes.slice(best + 1))) best = at;
  return shapes[best] ?? { index: -1, known: 0 };
}
