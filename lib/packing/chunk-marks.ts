/** A chunk's answers and tags as columns. Layout: four bytes for the list of tags, that list as JSON, then the columns. */
import { ANSWER_COLUMNS, type AnswerColumn, type Answered, MARKERS, markOf } from './answer-marks';
import { encode, packColumn, packedLength } from './column';

/** A tag with more values, or longer ones, names samples and does not group them. Its values stay in the text alone. */
export const MOST_LABELS = 400;
const LONGEST_LABEL = 200;
const MOST_TAGS = 64;

/** The tags that have a column. One of a run's is then among those of each of its chunks that has the tag. */
export const tagsWithColumns = (tags: Iterable<string>) => [...tags].sort().slice(0, MOST_TAGS);

export type MarkedColumn = AnswerColumn | `tag:${string}`;
type TagValues = [tag: string, values: string[] | null][];

// The loops stand in functions of their own: as closures they were compiled again after every full garbage collection.

function markSamples(each: Uint32Array, samples: readonly Answered[], marker: (sample: Answered) => number): void {
  for (let at = 0; at < samples.length; at++) each[at] = marker(samples[at]!);
}

/** Returns the mark of each of the tag's values. */
function markTag(each: Uint32Array, samples: readonly Answered[], tag: string): Map<string, number> {
  const marks = new Map<string, number>();
  for (let at = 0; at < samples.length; at++) {
    const { tags } = samples[at]!;
    const value = tags && Object.hasOwn(tags, tag) ? tags[tag]! : null;
    each[at] = value === null ? 0 : (marks.get(value) ?? marks.set(value, markOf(value)).get(value)!);
  }
  return marks;
}

export function packMarks(samples: readonly Answered[], tags: readonly string[]): Buffer {
  const each = new Uint32Array(samples.length);
  const columns = Object.values(MARKERS).map((marker) => {
    markSamples(each, samples, marker);
    return packColumn(encode(each));
  });
  const listed: TagValues = tagsWithColumns(tags).map((tag) => {
    const marks = markTag(each, samples, tag);
    columns.push(packColumn(encode(each)));
    const values = [...marks.keys()];
    return [tag, values.length > MOST_LABELS || values.some(({ length }) => length > LONGEST_LABEL) ? null : values];
  });
  const list = Buffer.from(JSON.stringify(listed));
  return Buffer.concat([new Uint8Array(Uint32Array.of(list.length).buffer), list, ...columns]);
}

/** Undefined where the chunk has no such tag. `values` are a tag's distinct ones, and null where they were not kept. */
export function findMarks(packed: Buffer, name: MarkedColumn) {
  const start = 4 + packed.readUInt32LE(0);
  const listed: TagValues = name.startsWith('tag:') ? JSON.parse(packed.toString('utf8', 4, start)) : [];
  const place = [...ANSWER_COLUMNS, ...listed.map(([tag]) => `tag:${tag}`)].indexOf(name);
  if (place < 0) return undefined;
  let rest = packed.subarray(start);
  for (let before = 0; before < place; before++) rest = rest.subarray(packedLength(rest));
  return { column: rest.subarray(0, packedLength(rest)), values: listed[place - ANSWER_COLUMNS.length]?.[1] ?? null };
}
