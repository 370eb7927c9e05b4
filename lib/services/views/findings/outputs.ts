/** Outputs and errors that recur, and answers that are empty or cut short. */
import { answerText } from '@/lib/domain/answers';
import { FEWEST_SAMPLES } from '@/lib/domain/broken';
import { marksOf } from '@/lib/packing/column';
import { unpackVector } from '@/lib/packing/vector';
import {
  type Counts,
  countsOf,
  crossTally,
  type ShapeGroup,
  type ShapeTally,
  tallyShapes,
} from '@/lib/services/figures/shape-tally';
import type { ShapesBySide } from '@/lib/services/figures/tallies';
import { cutColumn } from '@/lib/services/reading/samples/narrowing';
import { hypergeometricTail } from '@/lib/stats/tails';
import { formatCount } from '@/lib/view/format';
import { FALSE_ALARMS, type Inquiry, type Lead, outOf, quoted } from './inquiry';

const MOST_GROUPS = 3;
/** Where no more of the passing outputs recur than this, outputs do not recur by chance. */
const RARELY = 0.05;
/** Shorter text is an answer, which many items may share. */
const SHORTEST_MESSAGE = 20;

const answeredIn = ({ open, counts }: Inquiry) => open.run.samples - counts.errored;

async function shapesOf(inquiry: Inquiry): Promise<ShapeTally | null> {
  const sealed = inquiry.sealed<ShapesBySide>('shape');
  if (sealed) return sealed.tally[sealed.failing];
  const { open, rule, answers } = inquiry;
  const shapes = await open.column('shape');
  if (!shapes) return null;
  const expected = rule && answers?.has_expected ? await open.column('expected') : null;
  const answerAt = expected && (await open.answerMarks());
  return tallyShapes(shapes, { outcomes: await inquiry.outcomes(), answered: answeredIn(inquiry), answerAt, expected });
}

/** The text of a group's first sample, and words for whether its last one differs. */
async function exampleOf({ samplesAt }: Inquiry, group: ShapeGroup) {
  const [text, last] = (await samplesAt([group.first, group.last])).map(
    ({ error, output }) => error ?? answerText(output)!,
  );
  const said = `${text === last ? '' : ', apart from details such as ids and numbers'}: ${quoted(text!)}`;
  return { text: text!, said, pattern: group.mark.toString(16) };
}

async function* sameErrors(inquiry: Inquiry, { errors }: ShapeTally): AsyncGenerator<Lead> {
  for (const group of errors) {
    const count = group.errored;
    const { said, pattern } = await exampleOf(inquiry, group);
    const text = `${outOf(count, inquiry.open.run.samples, 'sample')} ended in the same error${said}`;
    yield { kind: 'same_error', text, count, failures: count, filter: { pattern, show: 'errored' } };
  }
}

/** A template that passes as often as anything else explains nothing. */
async function* sameFailingOutputs(inquiry: Inquiry, tally: ShapeTally): AsyncGenerator<Lead> {
  const { failed, passed } = inquiry.counts;
  const tried = inquiry.datasets * tally.shapes;
  const rarelyRecur = tally.recurring_passes <= RARELY * passed;
  let found = 0;
  for (const group of tally.failing) {
    const { failed: count, passed: passes } = group;
    const isReal =
      hypergeometricTail(count, count + passes, failed, failed + passed) * tried < FALSE_ALARMS.same_output;
    if (!isReal && !(passes === 0 && rarelyRecur)) continue;
    const { text, said, pattern } = await exampleOf(inquiry, group);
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
async function* sameUnjudgedOutput(inquiry: Inquiry, { unjudged: group }: ShapeTally): AsyncGenerator<Lead> {
  if (!group || group.all - group.errored < FEWEST_SAMPLES) return;
  const { open, metric } = inquiry;
  const packed = metric && (await open.scores(metric.reading.id));
  const shapeAt = marksOf((await open.column('shape'))!);
  const scores = packed?.length ? unpackVector(packed).filter((_, at) => shapeAt(at) === group.mark) : [];
  if (scores.some((score) => !Object.is(score, scores[0]))) return;
  const { said, pattern } = await exampleOf(inquiry, group);
  const count = group.all;
  const text = `${outOf(count, answeredIn(inquiry), 'output')} are the same${said}`;
  yield { kind: 'same_output', text, count, failures: 0, weight: count, filter: { pattern, show: 'all' } };
}

/** Nothing where all such answers passed: the task may ask for silence, or for one token. */
function shortfall(
  inquiry: Inquiry,
  kind: 'empty' | 'truncated',
  { all: count, passed: passes, failed, errored }: Counts,
): Lead[] {
  if (count === passes) return [];
  const failures = failed + errored;
  const what = kind === 'empty' ? `${count === 1 ? 'is' : 'are'} empty` : 'stopped at the token limit';
  const fate = inquiry.rule ? `, and ${formatCount(failures)} of those failed` : '';
  const text = `${outOf(count, inquiry.open.run.samples, 'answer')} ${what}${fate}.`;
  const weight = passes > failures ? failures * (failures / count) : count - passes;
  return [{ kind, text, count, failures, weight, filter: { pattern: kind, show: 'all' } }];
}

export async function* outputLeads(inquiry: Inquiry): AsyncGenerator<Lead> {
  const cut = await cutColumn(inquiry.open);
  if (cut) yield* shortfall(inquiry, 'truncated', countsOf(crossTally(cut, await inquiry.outcomes()), 1));
  const tally = await shapesOf(inquiry);
  if (!tally) return;
  if (tally.empty) yield* shortfall(inquiry, 'empty', tally.empty);
  yield* sameErrors(inquiry, tally);
  yield* (inquiry.rule ? sameFailingOutputs : sameUnjudgedOutput)(inquiry, tally);
}
