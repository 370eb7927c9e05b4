/** A tag's columns with a name for each value, also where the store keeps its values, or the tag itself, only in the text. */
import type { Reader } from '@/db/executor';
import { readLayout, readLayoutSummaries } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { abridgedText } from '@/lib/domain/abridged';
import { markOf } from '@/lib/packing/answer-marks';
import { decode, encode, tally } from '@/lib/packing/column';
import { unpackPositions } from '@/lib/packing/vector';
import type { RunColumn } from '@/lib/services/figures/columns';
import { readRunColumns } from '@/lib/services/figures/stored';
import { samplesAt, scanSamples } from '@/lib/services/reading/texts/read';

/** Only the commonest values are looked up, far more than a breakdown shows. */
const MOST_NAMED = 5000;
const NAME_CHARACTERS = 500;
/** The one name of all the other values. */
export const RARE = '\0';

async function positionsIn(db: Reader, run: RunRow): Promise<Uint32Array | null> {
  const packed = (await readLayout(db, run.key))?.positions;
  return packed ? unpackPositions(packed) : null;
}

async function columnFromText(db: Reader, run: RunRow, tag: string): Promise<RunColumn> {
  const stored = new Uint32Array(run.samples);
  for await (const batch of scanSamples(db, run)) {
    for (const { position, sample } of batch)
      if (Object.hasOwn(sample.tags, tag)) stored[position] = markOf(sample.tags[tag]!);
  }
  const positions = await positionsIn(db, run);
  return { ...encode(positions?.map((position) => stored[position]!) ?? stored), labels: [] };
}

/** The marks of these columns, from the commonest in any of them. */
function byCommonness(columns: readonly RunColumn[]): number[] {
  const sizes = new Map<number, number>();
  for (const column of columns) {
    tally(column).forEach((count, code) => {
      const mark = column.marks[code]!;
      if (mark !== 0 && count > (sizes.get(mark) ?? 0)) sizes.set(mark, count);
    });
  }
  return [...sizes.keys()].sort((a, b) => sizes.get(b)! - sizes.get(a)!);
}

/** Reads one sample for each value in `wanted` that the run has, and takes that value out of `wanted`. */
async function* valuesIn(db: Reader, run: RunRow, column: RunColumn, tag: string, wanted: Set<number>) {
  const places: number[] = [];
  for (let at = 0; at < column.codes.length && wanted.size > 0; at++)
    if (wanted.delete(column.marks[column.codes[at]!]!)) places.push(at);
  const positions = places.length > 0 ? await positionsIn(db, run) : null;
  const ascending = Uint32Array.from(places, (at) => positions?.[at] ?? at).sort();
  for await (const { sample } of samplesAt(db, run.key, ascending)) yield sample.tags[tag]!;
}

/** By run key, and how many values are `RARE`. `known` are values that other runs show, which are named too. */
export async function readTagColumns(db: Reader, runs: readonly RunRow[], tag: string, known: Iterable<string>) {
  const byKey = new Map(runs.map((run) => [run.key, run]));
  const columns = await readRunColumns(db, [...byKey.keys()], `tag:${tag}`);
  const lacking = [...byKey.keys()].filter((key) => !columns.has(key));
  for (const { run_key, tags } of lacking.length > 0 ? await readLayoutSummaries(db, lacking) : [])
    if (JSON.parse(tags).includes(tag)) columns.set(run_key, await columnFromText(db, byKey.get(run_key)!, tag));
  const unnamed = [...columns].filter(([, { labels }]) => labels.length === 0);
  if (unnamed.length === 0) return { columns, rare: 0 };

  const labelled = [...known, ...[...columns.values()].flatMap(({ labels }) => labels.slice(1))];
  const names = new Map(labelled.map((label) => [markOf(label), label]));
  const marks = byCommonness(unnamed.map(([, column]) => column)).filter((mark) => !names.has(mark));
  const wanted = new Set(marks.slice(0, MOST_NAMED));
  const taken = new Set(labelled);
  for (const [key, column] of unnamed) {
    for await (const value of valuesIn(db, byKey.get(key)!, column, tag, wanted)) {
      // Long values may be alike as far as they are shown.
      const short = abridgedText(value, NAME_CHARACTERS);
      const name = taken.has(short) ? `${short} (${names.size + 1})` : short;
      names.set(markOf(value), name);
      taken.add(name);
    }
    const named = column.marks.map((mark) => (mark === 0 || names.has(mark) ? mark : marks.at(-1)!));
    const own = encode(decode({ ...column, marks: named }));
    columns.set(key, { ...own, labels: Array.from(own.marks, (mark) => (mark ? (names.get(mark) ?? RARE) : '')) });
  }
  return { columns, rare: Math.max(0, marks.length - MOST_NAMED) };
}
