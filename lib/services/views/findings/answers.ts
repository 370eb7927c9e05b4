/** One answer to everything, and expected against answered. */
import { answerOf, answerText } from '@/lib/domain/answers';
import { byText } from '@/lib/domain/decision/order';
import type { MarkAt } from '@/lib/packing/column';
import type { AnswerTally, Majority } from '@/lib/services/figures/answer-tally';
import { isConstant } from '@/lib/services/figures/symptoms';
import { sliceName } from '@/lib/services/reading/samples/slices';
import { binomialTail } from '@/lib/stats/tails';
import { formatCount, plural } from '@/lib/view/format';
import { FAILED, FALSE_ALARMS, type Inquiry, type Lead, outOf, quoted } from './inquiry';
import type { Confusion } from './types';

const MOST_SUBSETS = 5;
const MOST_CONFUSIONS = 2;

function failuresOf({ start, end, first }: Majority, markAt: MarkAt, outcomes: Uint8Array): number {
  const mark = markAt(first);
  let failures = 0;
  for (let at = start; at < end; at++) if (outcomes[at] === FAILED && markAt(at) === mark) failures++;
  return failures;
}

export async function constantAnswers(inquiry: Inquiry, tally: AnswerTally): Promise<Lead[]> {
  const { has_expected, subsets, majorities } = tally;
  if (majorities.length === 0 || (!has_expected && !inquiry.rule)) return [];
  const [markAt, outcomes] = [(await inquiry.open.answerMarks())!, await inquiry.outcomes()];
  const constantAmong = (candidates: Majority[]) =>
    candidates
      .map((majority) => ({ ...majority, failures: failuresOf(majority, markAt, outcomes) }))
      .filter(({ n, count, failures, due }) => {
        const right = inquiry.rule ? Math.max(due, count - failures) : due;
        return isConstant(count, right, n, (subsets + 1) * inquiry.datasets);
      });
  const whole = constantAmong(majorities.filter(({ subset }) => subset === undefined));
  const found =
    whole.length > 0
      ? whole
      : constantAmong(majorities.filter(({ subset }) => subset !== undefined)).sort((a, b) => b.count - a.count);
  return Promise.all(
    found.slice(0, MOST_SUBSETS).map(async ({ first, subset, n, count, failures, due }) => {
      const answer = answerText(answerOf((await inquiry.samplesAt([first]))[0]!))!;
      const slice = subset === undefined ? null : { field: 'subset', value: subset };
      const where = slice ? ` in ${sliceName(slice)}` : '';
      const times = has_expected ? `, which is expected for ${formatCount(due)} of them` : '';
      return {
        ...{ kind: 'constant_answer', count, failures, weight: inquiry.rule ? failures : count - due, ...slice },
        text: `${outOf(count, n, 'answer')}${where} are ${quoted(answer)}${times}.`,
        filter: { subset, answer, show: 'all' },
      };
    }),
  );
}

export async function confusionOf(inquiry: Inquiry, { classes }: AnswerTally): Promise<Confusion | null> {
  if (!classes) return null;
  const names = (await inquiry.samplesAt(classes.firsts)).map(({ expected }) => answerText(expected)!);
  const order = [...names.keys()].sort((a, b) => byText(names[a]!, names[b]!));
  return {
    dataset: inquiry.open.run.dataset,
    classes: order.map((at) => names[at]!),
    counts: order.map((row) => [...order, -1].map((column) => classes.cells[row]![column + 1]!)),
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
