/** What a run's answers have in common. It rests on no pass mark or direction, so it is counted once, at sealing. */
import { bisectRight } from 'd3-array';
import { NEARLY_ALL } from '@/lib/domain/broken';
import type { Codes, Column } from '@/lib/packing/column';
import { isConstant } from './symptoms';

const MOST_CLASSES = 20;

/** Samples from `start` up to `end`, in the order of the scores: the whole run, or one subset. */
interface Range {
  start: number;
  end: number;
  subset?: string;
}

/** One answer that nearly all of a range's samples give. Errored samples are not counted. */
export interface Majority extends Range {
  /** The first sample that gives it. */
  first: number;
  n: number;
  count: number;
  /** The samples that expect it. */
  due: number;
}

/** Expected against answered. Both lists go by the class's code, from 1. */
interface Classes {
  /** The first sample that expects each. */
  firsts: number[];
  /** A row for each expected class. Its first cell is for any other answer. */
  cells: number[][];
}

export interface AnswerTally {
  has_expected: boolean;
  /** How many subsets were looked through. */
  subsets: number;
  majorities: Majority[];
  /** Null unless the expected answers are a few classes, and most answers are among them. */
  classes: Classes | null;
}

/** Each subset's samples stand together, in the order of their codes. */
function rangesOf(subsets?: (Column & { labels: string[] }) | null): Range[] {
  const ranges: Range[] = [];
  for (let start = 0, end = 0; subsets && start < subsets.codes.length; start = end) {
    const code = subsets.codes[start]!;
    end = bisectRight(subsets.codes, code, start);
    if (code > 0) ranges.push({ start, end, subset: subsets.labels[code] });
  }
  return ranges;
}

/** The answer that most of these samples give, if one does (Boyer and Moore's vote) and that may be suspect. */
function majorityIn(range: Range, { codes, marks }: Column, expected: Column | null, errored: Uint8Array) {
  const { start, end } = range;
  let code = 0;
  let lead = 0;
  let n = 0;
  for (let at = start; at < end; at++) {
    if (errored[at]) continue;
    if (lead === 0) code = codes[at]!;
    lead += 2 * Number(codes[at] === code) - 1;
    n++;
  }
  // An answer's lead is at least its count less that of all others.
  if (code === 0 || lead + 1 < (2 * NEARLY_ALL - 1) * n) return [];
  const dueCode = expected?.marks.indexOf(marks[code]!) ?? -1;
  let [count, due] = [0, 0];
  for (let at = start; at < end; at++) {
    if (errored[at]) continue;
    if (expected?.codes[at] === dueCode) due++;
    if (codes[at] === code) count++;
  }
  return isConstant(count, due, n) ? { ...range, first: codes.indexOf(code, start), n, count, due } : [];
}

function pairCounts(rows: Codes, answers: Codes, classOf: Uint8Array, width: number, errored: Uint8Array) {
  const cells = new Uint32Array(width * width);
  for (let at = 0; at < rows.length; at++) cells[rows[at]! * width + classOf[answers[at]!]!]! += 1 - errored[at]!;
  return cells;
}

function classesOf(answers: Column, expected: Column, errored: Uint8Array): Classes | null {
  const width = expected.marks.length;
  const size = width - 1;
  if (size < 2 || size > MOST_CLASSES || expected.codes.length < 2 * size) return null;
  // The code 0 is no class: a row for no expected answer, and a column for any other answer.
  const classOf = new Uint8Array(answers.marks.length);
  for (let code = 1; code <= size; code++) classOf[answers.marks.indexOf(expected.marks[code]!)] = code;
  const cells = pairCounts(expected.codes, answers.codes, classOf, width, errored);
  const sumOf = (counts: Uint32Array) => counts.reduce((sum, count) => sum + count, 0);
  if (2 * sumOf(cells.filter((_, at) => at % width === 0 || at < width)) >= sumOf(cells)) return null;
  const codes = Array.from({ length: size }, (_, at) => at + 1);
  return {
    firsts: codes.map((code) => expected.codes.indexOf(code)),
    cells: codes.map((code) => [...cells.subarray(code * width, (code + 1) * width)]),
  };
}

/** Null where no sample has an answer. */
export function tallyAnswers(
  columnOf: (name: 'answer' | 'expected' | 'subset') => (Column & { labels: string[] }) | null | undefined,
  errored: Uint8Array,
): AnswerTally | null {
  const answers = columnOf('answer');
  if (!answers) return null;
  const expected = columnOf('expected') ?? null;
  const ranges = rangesOf(columnOf('subset'));
  const whole = { start: 0, end: errored.length };
  return {
    has_expected: expected !== null,
    subsets: ranges.length,
    majorities: [whole, ...ranges].flatMap((range) => majorityIn(range, answers, expected, errored)),
    classes: expected && classesOf(answers, expected, errored),
  };
}
