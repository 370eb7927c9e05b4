import type { Json } from '@/lib/domain/records';

export type DecimalMark = '.' | ',';

export interface WrittenNumber {
  value: number;
  /** The decimal mark that this number shows, or that `value` assumes where there is a `grouped` reading too. */
  mark?: DecimalMark;
  /** The other reading of a number such as 1,234: its mark groups thousands. */
  grouped?: number;
  /** It had a percent sign and was divided by 100. */
  percent?: boolean;
}

const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', '-', '–', '—']);
const NO_SCORE = /^(?:none|[-+]?(?:inf|infinity|∞))$/i;
const LONGEST_NUMBER = 64;

const spellings = (yes: string, no: string) =>
  new Map([...yes.split(' ').map((word) => [word, 1] as const), ...no.split(' ').map((word) => [word, 0] as const)]);
/** As spreadsheets write them in the more common languages. */
const BOOLEANS = spellings(
  'true wahr vrai verdadero verdadeiro vero waar истина',
  'false falsch faux falso onwaar ложь',
);
/** These could as well be labels, so they are scores only in a column that has no other words. */
const VERDICTS = spellings('yes y pass passed 是 ✓', 'no n fail failed 否 ✗');

export function isMissing(value: Json | undefined): boolean {
  if (typeof value !== 'string') return value === null || value === undefined;
  const text = value.trim();
  return text.length <= 4 && MISSING.has(text.toLowerCase());
}

export function isMissingScore(value: Json | undefined): boolean {
  return isMissing(value) || (typeof value === 'string' && NO_SCORE.test(value.trim()));
}

/** None of the words has a digit. */
const word = (text: string) => (text.length > 16 || /\d/.test(text) ? '' : text.normalize('NFKC').trim().toLowerCase());
export const readBoolean = (text: string) => BOOLEANS.get(word(text));
export const readVerdict = (text: string) => VERDICTS.get(word(text));

const PARTS =
  /^([-+]?)\s?([$€£¥]?)\s?(-?)([\d.,](?:[\d.,' ’]*[\d.,])?)(?:e([-+]?\d{1,3}))?(-?)\s?(%|[$€£¥]|\p{L}+)?$/iu;
const PLAIN = /^(0|[1-9]\d*|)(?:([.,])(\d*))?$/;
const GROUPED = /^([1-9]\d{0,2}([.,' ’])\d{3}(?:\2\d{3})*)(?:([.,])(\d+))?$/;
const CURRENCY_OF_SIGN = new Map([
  ['$', /usd|^cost$|^price$/],
  ['€', /eur/],
  ['£', /gbp/],
  ['¥', /cny|jpy/],
]);

function isUnitOf(unit: string, column: string): boolean {
  return CURRENCY_OF_SIGN.get(unit)?.test(column) ?? column.split('_').includes(unit.toLowerCase());
}

/** A number as people write it, or null. A unit counts only if the column's name has it too. `007` is no number. */
export function readNumber(written: string, column: string): WrittenNumber | null {
  if (written.length > LONGEST_NUMBER || /^[a-z]/i.test(written) || !/[\d０-９]/.test(written)) return null;
  const text = written
    .normalize('NFKC')
    .trim()
    .replace(/[−–]/, '-')
    .replace(/^\((.*)\)$/, '-$1');
  const [, sign, currency, signAfterCurrency, digits = '', power = 0, signAtEnd, unit] = PARTS.exec(text) ?? [];
  if (!/\d/.test(digits)) return null;
  if ([currency, unit].some((part) => part && part !== '%' && !isUnitOf(part, column))) return null;

  // 85% is 0.85, unless the column's name says that it counts in percent.
  const percent = unit === '%' && !/pct|percent|%/i.test(column);
  const minus = [sign, signAfterCurrency, signAtEnd].includes('-') ? '-' : '';
  // The point is moved in the text, because 7.1 / 100 is not the double that 0.071 is.
  const numberOf = (whole: string, fraction = '') =>
    Number(`${minus}${whole || 0}.${fraction}e${Number(power) - (percent ? 2 : 0)}`);

  const plain = PLAIN.exec(digits);
  if (plain) {
    const [, whole = '', mark, fraction = ''] = plain;
    const twoWays = !power && GROUPED.test(digits);
    const grouped = twoWays ? numberOf(whole + fraction) : undefined;
    return { value: numberOf(whole, fraction), mark: mark as DecimalMark | undefined, grouped, percent };
  }
  const [, whole, separator, mark, fraction] = GROUPED.exec(digits) ?? [];
  if (whole === undefined || mark === separator) return null;
  const implied = separator === ',' ? '.' : separator === '.' ? ',' : undefined;
  return { value: numberOf(whole.replace(/\D/g, ''), fraction), mark: (mark as DecimalMark) ?? implied, percent };
}
