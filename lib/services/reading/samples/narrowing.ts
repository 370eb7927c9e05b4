/** The filters that a run's columns answer, so that they read no text. */
import { normalAnswer } from '@/lib/domain/answers';
import { TOKENS_OUT } from '@/lib/domain/metric-id';
import { EMPTY_SHAPE, markOf } from '@/lib/packing/answer-marks';
import { tagsWithColumns } from '@/lib/packing/chunk-marks';
import type { Column } from '@/lib/packing/column';
import { classifyScores, unpackPositions } from '@/lib/packing/vector';
import { lineageOf } from '@/lib/services/figures/subset-tree';
import type { OpenRun } from '../task/open-task';
import type { SampleFilter } from './query';

const TOKEN_LIMIT = /"max_(?:(?:new_|output_|completion_)?tokens|gen_toks|out_len)":(\d+)/;

/** Where each sample is stored, in the order of the scores; null where that is the same. */
export async function positionsOf(open: OpenRun): Promise<Uint32Array | null> {
  const { positions } = await open.layout();
  return positions && unpackPositions(positions);
}

/** Gives a subset and those around it. */
export function subsetLineages({ record }: OpenRun): (subset: string) => Set<string> {
  const parents = new Map(record.subsets?.map(({ name, parent }) => [name, parent]));
  return (subset) => lineageOf(subset, (name) => parents.get(name));
}

/** Where the source does not say why answers stopped, one was cut if it has just the tokens that the run allowed. */
export async function cutColumn(open: OpenRun): Promise<Column | null> {
  const stated = await open.column('cut');
  const limit = Number(TOKEN_LIMIT.exec(open.run.settings)?.[1]);
  const tokens = stated || !limit || open.tags.includes('stop_reason') ? null : await open.scores(TOKENS_OUT);
  if (!tokens) return stated;
  return { codes: classifyScores(tokens, (count) => Number(count === limit)), marks: Uint32Array.of(0, 1) };
}

type Test = [column: Column | null, passes: (mark: number, code: number) => boolean];

const marked = (wanted: number) => (mark: number) => mark === wanted && mark !== 0;

async function subsetTest(open: OpenRun, subset: string): Promise<Test> {
  const around = subsetLineages(open);
  const column = await open.column('subset');
  return [column, (_, code) => around(column!.labels[code]!).has(subset)];
}

/** Free text has nearly as many answers as samples, so they are looked up and not given codes. */
async function answerTest(open: OpenRun, passes: (mark: number) => boolean): Promise<Test> {
  const markAt = await open.answerMarks();
  const codes = new Uint8Array(open.run.samples);
  for (let at = 0; markAt && at < codes.length; at++) codes[at] = Number(passes(markAt(at)));
  return [{ codes, marks: Uint32Array.of(0, 1) }, marked(1)];
}

async function patternTest(open: OpenRun, pattern: string): Promise<Test> {
  if (pattern === 'truncated') return [await cutColumn(open), marked(1)];
  return [await open.column('shape'), marked(pattern === 'empty' ? EMPTY_SHAPE : Number.parseInt(pattern, 16))];
}

async function* testsOf(open: OpenRun, filter: SampleFilter): AsyncGenerator<Test> {
  const { subset, tag, tag_value, pattern } = filter;
  if (filter.set !== undefined && !open.within) throw new Error('A set narrows only a task that was opened within it.');
  if (open.within) yield [{ codes: open.within, marks: Uint32Array.of(0, 1) }, marked(1)];
  if (subset) yield subsetTest(open, subset);
  if (tag && hasTagColumn(open, tag))
    yield [await open.column(`tag:${tag}`), tag_value === undefined ? Boolean : marked(markOf(tag_value))];
  if (filter.answer) yield answerTest(open, marked(markOf(normalAnswer(filter.answer))));
  if (filter.expected) yield [await open.column('expected'), marked(markOf(normalAnswer(filter.expected)))];
  if (pattern === 'other_answer') {
    const classes = new Set((await open.column('expected'))?.marks.subarray(1));
    yield answerTest(open, (mark) => !classes.has(mark));
  } else if (pattern) yield patternTest(open, pattern);
}

/** A tag that the run lacks counts too, as no sample can have it. */
export const hasTagColumn = ({ tags }: OpenRun, tag: string) =>
  !tags.includes(tag) || tagsWithColumns(tags).includes(tag);

/** By position, 1 for each sample that these filters leave. Null where there is no such filter. */
export async function narrowedTo(open: OpenRun, filter: SampleFilter): Promise<Uint8Array | null> {
  let kept: Uint8Array | null = null;
  for await (const [column, passes] of testsOf(open, filter)) {
    kept ??= new Uint8Array(open.run.samples).fill(1);
    if (!column) return kept.fill(0);
    const byCode = Uint8Array.from(column.marks, (mark, code) => Number(passes(mark, code)));
    const positions = await positionsOf(open);
    for (let at = 0; at < kept.length; at++) kept[positions ? positions[at]! : at]! &= byCode[column.codes[at]!]!;
  }
  return kept;
}
