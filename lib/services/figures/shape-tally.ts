/** The outputs and errors that recur most in a run, given each sample's outcome. */
import { OUTCOMES, type Outcome } from '@/lib/domain/outcome';
import { EMPTY_SHAPE } from '@/lib/packing/answer-marks';
import type { Column, MarkAt } from '@/lib/packing/column';

const MOST_ERRORS = 3;
const MOST_FAILING = 30;
const FEWEST_FAILURES = 3;

/** For each outcome, how many samples of each code have it. The code 0 is not counted. */
export type CrossTally = Record<Outcome, Uint32Array>;

/** `outcomes` are indexes into `OUTCOMES`. */
export function crossTally({ codes, marks }: Column, outcomes: Uint8Array): CrossTally {
  const size = marks.length;
  const cells = new Uint32Array(size * OUTCOMES.length);
  for (let at = 0; at < codes.length; at++) if (codes[at] !== 0) cells[outcomes[at]! * size + codes[at]!]!++;
  return Object.fromEntries(
    OUTCOMES.map((name, at) => [name, cells.subarray(at * size, (at + 1) * size)]),
  ) as CrossTally;
}

export interface Counts {
  all: number;
  passed: number;
  failed: number;
  errored: number;
}

export const countsOf = (tally: CrossTally, code: number): Counts => ({
  all: OUTCOMES.reduce((sum, outcome) => sum + tally[outcome][code]!, 0),
  passed: tally.passed[code]!,
  failed: tally.failed[code]!,
  errored: tally.errored[code]!,
});

/** The samples of one shape. `first` and `last` are indexes in the order of the scores. */
export interface ShapeGroup extends Counts {
  mark: number;
  /** Of failing outputs, the first that failed. */
  first: number;
  last: number;
}

export interface ShapeTally {
  shapes: number;
  /** The passing samples whose output recurs. */
  recurring_passes: number;
  empty: Counts | null;
  /** Each list has the commonest first. */
  errors: ShapeGroup[];
  /** Without those whose answer some sample expects: that in the wrong place is a confusion. */
  failing: ShapeGroup[];
  /** An output that at least half of the answered samples give, where nothing says whether it passes. */
  unjudged: ShapeGroup | null;
}

/** The codes of the `most` commonest recurring texts that have at least `fewest`, most first. */
function commonest({ marks }: Column, counts: Uint32Array, fewest: number, most: number): number[] {
  const codes: number[] = [];
  let floor = fewest;
  for (let code = 1; code < marks.length; code++) {
    if (counts[code]! < floor || marks[code] === EMPTY_SHAPE) continue;
    codes.push(code);
    codes.sort((a, b) => counts[b]! - counts[a]!).splice(most);
    if (codes.length === most) floor = counts[codes.at(-1)!]! + 1;
  }
  return codes;
}

/** By code, and only for the `wanted` ones: the first sample, the first that failed, and the last. */
function endsOf({ codes, marks }: Column, outcomes: Uint8Array, wanted: readonly number[]) {
  const [firsts, firstFailures, lasts] = [0, 0, 0].map(() => new Int32Array(marks.length).fill(-1));
  const isWanted = new Uint8Array(marks.length);
  for (const code of wanted) isWanted[code] = 1;
  const failed = OUTCOMES.indexOf('failed');
  for (let at = wanted.length > 0 ? codes.length - 1 : -1; at >= 0; at--) {
    const code = codes[at]!;
    if (isWanted[code] === 0) continue;
    firsts![code] = at;
    if (outcomes[at] === failed) firstFailures![code] = at;
    if (lasts![code]! < 0) lasts![code] = at;
  }
  return { firsts: firsts!, firstFailures: firstFailures!, lasts: lasts! };
}

/** What is known of a run beside its shapes. */
export interface ShapeSetting {
  outcomes: Uint8Array;
  /** Samples without an error. */
  answered: number;
  answerAt: MarkAt | null;
  expected: Column | null;
}

export function tallyShapes(shapes: Column, { outcomes, answered, answerAt, expected }: ShapeSetting): ShapeTally {
  const tally = crossTally(shapes, outcomes);
  const errors = commonest(shapes, tally.errored, 2, MOST_ERRORS);
  const failing = commonest(shapes, tally.failed, FEWEST_FAILURES, MOST_FAILING);
  const notJudged = tally.scored.map((count, code) => count + tally.unscored[code]!);
  const unjudged = commonest(shapes, notJudged, Math.max(1, answered / 2), 1);
  const { firsts, firstFailures, lasts } = endsOf(shapes, outcomes, [...errors, ...failing, ...unjudged]);
  const groupOf = (code: number, from = firsts): ShapeGroup => ({
    ...countsOf(tally, code),
    mark: shapes.marks[code]!,
    first: from[code]!,
    last: lasts[code]!,
  });
  const isExpected = ({ first }: ShapeGroup) => answerAt && expected?.marks.includes(answerAt(first), 1);
  const empty = shapes.marks.indexOf(EMPTY_SHAPE);
  return {
    shapes: shapes.marks.length - 1,
    recurring_passes: tally.passed.reduce((sum, count) => sum + count, 0),
    empty: empty < 0 ? null : countsOf(tally, empty),
    errors: errors.map((code) => groupOf(code)),
    failing: failing.map((code) => groupOf(code, firstFailures)).filter((group) => !isExpected(group)),
    unjudged: unjudged.map((code) => groupOf(code))[0] ?? null,
  };
}
