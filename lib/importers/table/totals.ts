import { type Columns, cellOf } from './columns';
import type { Row } from './table';

const TOTAL = /^(?:(?:Grand )?Totals?|TOTAL|Average|AVERAGE|Mean|MEAN|合计|总计|平均):?$/;
const IDENTITY = ['system', 'dataset', 'item'] as const;

/** A spreadsheet's line of sums has its label in one cell, and nothing else that says whose result it is. */
export function isTotalRow(row: Row, columns: Columns): boolean {
  if (!Array.isArray(row)) return false;
  const label = row.find((cell) => cell !== '' && cell !== null);
  if (typeof label !== 'string' || !TOTAL.test(label)) return false;
  const identity = IDENTITY.flatMap((role) => columns.roles.get(role) ?? []).map((column) => cellOf(row, column));
  return identity.length <= 1 ? identity[0] === label || !identity[0] : identity.some((cell) => !cell);
}
