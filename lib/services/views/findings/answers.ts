/** One answer to everything, and expected against answered. */
import { bisectRight } from 'd3-array';
import { answerOf, answerText } from '@/lib/domain/answers';
import { NEARLY_ALL } from '@/lib/domain/broken';
import { byText } from '@/lib/domain/decision/order';
import type { Codes, Column } from '@/lib/packing/column';
import type { RunColumn } from '@/lib/services/figures/columns';
import { isConstant } from '@/lib/services/figures/symptoms';
import { sliceName } from '@/lib/services/reading/samples/slices';
import { binomialTail } from '@/lib/stats/tails';
import { formatCount, plural } from '@/lib/view/format';
import { ERRORED, FAILED, FALSE_ALARMS, type Inquiry, type Lead, outOf, quoted } from './inquiry';
import type { Confusion } from './types';

const MOST_CLASSES = 20;
const MOST_SUBSETS = 5;
const MOST_CONFUSIONS = 2;

type Range = [start: number, end: number, subset?: string];

/** Each subset's samples stand together, in the order of their codes. */
function rangesOf(subsets: RunColumn | null): Range[] {
  const ranges: Range[] = [];
  for (let start = 0, end = 0; subsets && start < subsets.codes.length; start = end) {
    const code = subsets.codes[start]!;
    end = bisectRight(subsets.codes, code, start);
    if (code > 0) ranges.push([start, end, subsets.labels[code]]);
  }
  return ranges;
}

/** The answer that most of these samples give, if one does (Boyer and Moore's vote), and how it fares. */
function majorityIn([start, end, subset]: Range, { outcomes }: Inquiry, answers: Column, expected: Column | null) {
  const { codes } = answers;
  let code = 0;
  let lead = 0;
  let n = 0;
  for (let at = start; at < end; at++) {
    if (outcomes[at] === ERRORED) continue;
    if (lead === 0) code = codes[at]!;
    lead += 2 * Number(codes[at] === code) - 1;
    n++;
  }
  // An answer's lead is at least its count less that of all others.
  const isCandidate = code > 0 && lead + 1 >= (2 * NEARLY_ALL - 1) * n;
  const dueCode = (isCandidate && expected?.marks.indexOf(answers.marks[code]!)) || -1;
  let [count, failures, due] = [0, 0, 0];
  for (let at = start; isCandidate && at < end; at++) {
    if (outcomes[at] === ERRORED) continue;
    if (expected?.codes[at] === dueCode) due++;
    if (codes[at] !== code) continue;
    count++;
    if (outcomes[at] === FAILED) failures++;
  }
  return { start, subset, code, n, count, failures, due };
}

export async function constantAnswers(inquiry: Inquiry, answers: Column, expected: Column | null): Promise<Lead[]> {
  if (!expected && !inquiry.rule) return [];
  const ranges = rangesOf(await inquiry.open.column('subset'));
  const constantIn = (within: Range[]) =>
    within
      .map((range) => majorityIn(range, inquiry, answers, expected))
      .filter(({ n, count, failures, due }) => {
        const right = inquiry.rule ? Math.max(due, count - failures) : due;
        return n > 0 && isConstant(count, right, n, (ranges.length + 1) * inquiry.datasets);
      });
  const whole = constantIn([[0, answers.codes.length]]);
  const found = whole.length > 0 ? whole : constantIn(ranges).sort((a, b) => b.count - a.count);
  return Promise.all(
    found.slice(0, MOST_SUBSETS).map(async ({ start, subset, code, n, count, failures, due }) => {
      const answer = answerText(answerOf(await inquiry.sampleAt(answers.codes.indexOf(code, start))))!;
      const slice = subset === undefined ? null : { field: 'subset', value: subset };
      const where = slice ? ` in ${sliceName(slice)}` : '';
      const times = expected ? `, which is expected for ${formatCount(due)} of them` : '';
      return {
        ...{ kind: 'constant_answer', count, failures, weight: inquiry.rule ? failures : count - due, ...slice },
        text: `${outOf(count, n, 'answer')}${where} are ${quoted(answer)}${times}.`,
        filter: { subset, answer, show: 'all' },
      };
    }),
  );
}

function pairCounts(rows: Codes, answers: Codes, classOf: Uint8Array, width: number, outcomes: Uint8Array) {
  const cells = new Uint32Array(width * width);
  for (let at = 0; at < rows.length; at++) {
    if (outcomes[at] !== ERRORED) cells[rows[at]! * width + classOf[answers[at]!]!]!++;
  }
  return cells;
}

/** Null unless the expected answers are a few classes, and most answers are among them. */
export async function confusionOf(inquiry: Inquiry, answers: Column, expected: Column): Promise<Confusion | null> {
  const size = expected.marks.length - 1;
  if (size < 2 || size > MOST_CLASSES || expected.codes.length < 2 * size) return null;
  // The code 0 is no class: a row for no expected answer, and a column for any other answer.
  const classOf = new Uint8Array(answers.marks.length);
  for (let code = 1; code <= size; code++) classOf[answers.marks.indexOf(expected.marks[code]!)] = code;
  const cells = pairCounts(expected.codes, answers.codes, classOf, size + 1, inquiry.outcomes);
  const sumOf = (counts: Uint32Array) => counts.reduce((sum, count) => sum + count, 0);
  const others = cells.filter((_, at) => at % (size + 1) === 0 || at <= size);
  if (2 * sumOf(others) >= sumOf(cells)) return null;
  const classes: { code: number; name: string }[] = [];
  for (let code = 1; code <= size; code++)
    classes.push({ code, name: answerText((await inquiry.sampleAt(expected.codes.indexOf(code))).expected)! });
  const codes = classes.sort((a, b) => byText(a.name, b.name)).map(({ code }) => code);
  return {
    dataset: inquiry.open.run.dataset,
    classes: classes.map(({ name }) => name),
    counts: codes.map((row) => [...codes, 0].map((column) => cells[row * (size + 1) + column]!)),
  };
}

/** The pairs that hold more of the wrong answers than they would if those fell evenly, or as classes are common. */
export function confusedPairs({ classes, counts }: Confusion, { datasets, counts: outcomes }: Inquiry): Lead[] {
  const sumOf = (list: number[]) => list.reduce((sum, count) => sum + count, 0);
  const sizes = counts.map(sumOf);
  const all = sumOf(sizes);
  const pairs = classes.flatMap((_, row) =>
    classes.flatMap((_, column) => (row === column ? [] : { row, column, count: counts[row]![column]! })),
  );
  const wrong = sumOf(pairs.map(({ count }) => count));
  const guessedWrong = all - sumOf(sizes.map((size) => size ** 2)) / all;
  const chanceOf = (row: number, column: number) =>
    Math.max(
      (sizes[row]! / all) * Math.max(1 / (classes.length - 1), sizes[column]! / (all - sizes[row]!)),
      (sizes[row]! * sizes[column]!) / all / guessedWrong,
    );
  return pairs
    .map((pair) => ({ ...pair, chance: chanceOf(pair.row, pair.column) }))
    .filter(
      ({ count, chance }) => binomialTail(count, wrong, chance) * pairs.length * datasets < FALSE_ALARMS.confusion,
    )
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_CONFUSIONS)
    .map(({ row, column, count, chance }) => ({
      kind: 'confusion',
      text: `Where ${quoted(classes[row]!)} is expected, the answer is ${quoted(classes[column]!)} in ${formatCount(count)} of ${plural(sizes[row]!, 'sample')}.`,
      ...{ count, failures: Math.min(count, outcomes.failed), weight: count - wrong * chance },
      filter: { expected: classes[row], answer: classes[column], show: 'all' },
    }));
}
