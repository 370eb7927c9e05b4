/** Outputs and errors that recur, and answers that are empty or cut short. */

import { answerText } from '@/lib/domain/answers';
import { FEWEST_SAMPLES } from '@/lib/domain/broken';
import { EMPTY_SHAPE } from '@/lib/packing/answer-marks';
import type { StoredSample } from '@/lib/packing/chunk';
import type { Column } from '@/lib/packing/column';
import { unpackVector } from '@/lib/packing/vector';
import { cutColumn } from '@/lib/services/reading/samples/narrowing';
import { hypergeometricTail } from '@/lib/stats/tails';
import { formatCount } from '@/lib/view/format';
import {
  type CrossTally,
  countOf,
  crossTally,
  FAILED,
  FALSE_ALARMS,
  type Inquiry,
  type Lead,
  outOf,
  quoted,
} from './inquiry';

const MOST_GROUPS = 3;
const LOOKED_AT = 30;
const FEWEST_FAILURES = 3;
/** Where no more of the passing outputs recur than this, outputs do not recur by chance. */
const RARELY = 0.05;
/** Shorter text is an answer, which many items may share. */
const SHORTEST_MESSAGE = 20;

/** The codes of the `most` commonest recurring texts that have at least `fewest`, most first. */
export function commonest({ marks }: Column, counts: ArrayLike<number>, fewest: number, most: number): number[] {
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

export const shapedText = ({ error, output }: StoredSample) => error ?? answerText(output)!;
export const patternOf = ({ marks }: Column, code: number) => marks[code]!.toString(16);

export function firstWith(outcome: number, code: number, { codes }: Column, { outcomes }: Inquiry): number {
  let first = codes.indexOf(code);
  while (outcomes[first] !== outcome) first = codes.indexOf(code, first + 1);
  return first;
}

/** The text of a group's first sample, and words for whether its last one differs. */
async function exampleOf({ samplesAt }: Inquiry, shapes: Column, code: number, first = shapes.codes.indexOf(code)) {
  const [text, last] = (await samplesAt([first, shapes.codes.lastIndexOf(code)])).map(shapedText);
  const said = `${text === last ? '' : ', apart from details such as ids and numbers'}: ${quoted(text!)}`;
  return { text: text!, said, pattern: patternOf(shapes, code) };
}

async function* sameErrors(inquiry: Inquiry, shapes: Column, tally: CrossTally): AsyncGenerator<Lead> {
  for (const code of commonest(shapes, tally.errored, 2, MOST_GROUPS)) {
    const count = tally.errored[code]!;
    const { said, pattern } = await exampleOf(inquiry, shapes, code);
    const text = `${outOf(count, inquiry.open.run.samples, 'sample')} ended in the same error${said}`;
    yield { kind: 'same_error', text, count, failures: count, filter: { pattern, show: 'errored' } };
  }
}

/** Tells whether a sample's answer is one that some sample expects. */
async function expectedAnswers({ open }: Inquiry) {
  const expected = new Set((await open.column('expected'))?.marks.subarray(1));
  const markAt = expected.size > 0 ? await open.answerMarks() : null;
  return (index: number) => markAt !== null && expected.has(markAt(index));
}

/** A template that passes as often as anything else explains nothing. */
async function* sameFailingOutputs(inquiry: Inquiry, shapes: Column, tally: CrossTally): AsyncGenerator<Lead> {
  const { failed, passed } = inquiry.counts;
  let isExpected: ((index: number) => boolean) | undefined;
  const tried = inquiry.datasets * (shapes.marks.length - 1);
  const rarelyRecur = passed - tally.passed[0]! <= RARELY * passed;
  let found = 0;
  for (const code of commonest(shapes, tally.failed, FEWEST_FAILURES, LOOKED_AT)) {
    const [count, passes] = [tally.failed[code]!, tally.passed[code]!];
    const isReal =
      hypergeometricTail(count, count + passes, failed, failed + passed) * tried < FALSE_ALARMS.same_output;
    if (!isReal && !(passes === 0 && rarelyRecur)) continue;
    const first = firstWith(FAILED, code, shapes, inquiry);
    isExpected ??= await expectedAnswers(inquiry);
    // One of the expected answers in the wrong place is a confusion.
    if (isExpected(first)) continue;
    const { text, said, pattern } = await exampleOf(inquiry, shapes, code, first);
    if (!isReal && text.length < SHORTEST_MESSAGE && count < failed + passed) continue;
    const also = passes > 0 ? ` ${formatCount(passes)} like them passed.` : '';
    yield {
      kind: 'same_output',
      text: `${outOf(count, failed, 'failing output')} are the same${said}${also}`,
      ...{ count, failures: count, weight: count - (passes * failed) / Math.max(1, passed) },
      filter: { pattern, show: 'failed' },
    };
    if (++found === MOST_GROUPS) return;
  }
}

/** Where nothing says which scores fail: one output for most samples, all with one score. */
async function* sameUnjudgedOutput(inquiry: Inquiry, shapes: Column, tally: CrossTally): AsyncGenerator<Lead> {
  const { open, metric, counts } = inquiry;
  const answered = open.run.samples - counts.errored;
  const [code] = commonest(
    shapes,
    tally.scored.map((count, code) => count + tally.unscored[code]!),
    Math.max(FEWEST_SAMPLES, answered / 2),
    1,
  );
  if (code === undefined) return;
  const packed = metric && (await open.scores(metric.reading.id));
  const scores = packed?.length ? unpackVector(packed).filter((_, at) => shapes.codes[at] === code) : [];
  if (scores.some((score) => !Object.is(score, scores[0]))) return;
  const { said, pattern } = await exampleOf(inquiry, shapes, code);
  const count = countOf(tally, code);
  const text = `${outOf(count, answered, 'output')} are the same${said}`;
  yield { kind: 'same_output', text, count, failures: 0, weight: count, filter: { pattern, show: 'all' } };
}

/** Nothing where all such answers passed: the task may ask for silence, or for one token. */
function shortfall(inquiry: Inquiry, kind: 'empty' | 'truncated', tally: CrossTally, code: number): Lead[] {
  const [count, passes] = code < 0 ? [0, 0] : [countOf(tally, code), tally.passed[code]!];
  if (count === passes) return [];
  const failures = tally.failed[code]! + tally.errored[code]!;
  const what = kind === 'empty' ? `${count === 1 ? 'is' : 'are'} empty` : 'stopped at the token limit';
  const fate = inquiry.rule ? `, and ${formatCount(failures)} of those failed` : '';
  const text = `${outOf(count, inquiry.open.run.samples, 'answer')} ${what}${fate}.`;
  const weight = passes > failures ? failures * (failures / count) : count - passes;
  return [{ kind, text, count, failures, weight, filter: { pattern: kind, show: 'all' } }];
}

export async function* outputLeads(inquiry: Inquiry): AsyncGenerator<Lead> {
  const cut = await cutColumn(inquiry.open);
  if (cut) yield* shortfall(inquiry, 'truncated', crossTally(cut, inquiry), 1);
  const shapes = await inquiry.open.column('shape');
  if (!shapes) return;
  const tally = crossTally(shapes, inquiry);
  yield* shortfall(inquiry, 'empty', tally, shapes.marks.indexOf(EMPTY_SHAPE));
  yield* sameErrors(inquiry, shapes, tally);
  yield* (inquiry.rule ? sameFailingOutputs : sameUnjudgedOutput)(inquiry, shapes, tally);
}
