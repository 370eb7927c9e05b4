/** The samples that a filter leaves, found in their text. Columns and the search index first tell which chunks to read. */
import type { Reader } from '@/db/executor';
import { eachGrams } from '@/db/queries/grams';
import { OUTCOMES } from '@/lib/domain/outcome';
import type { Turn } from '@/lib/domain/records';
import { contains, patternOf } from '@/lib/domain/text-search';
import type { StoredSample } from '@/lib/packing/chunk';
import { mayHold } from '@/lib/packing/grams';
import { type OpenChunk, spelled } from '@/lib/packing/open-chunk';
import { keptByReview } from '../reviews/filter';
import { reviewedSamples } from '../reviews/marks';
import { eachChunk, type PlacedSample } from '../texts/read';
import { estimatesOf } from './estimates';
import { hasTagColumn, narrowedTo } from './narrowing';
import type { SampleFilter, Shown } from './query';
import { isShown, type JudgedRun, outcomesByPosition } from './selection';

/** The matching samples of one chunk, whose first sample is at `start`. */
interface Matches {
  chunk: OpenChunk;
  start: number;
  offsets: number[];
}

/** A part's type and id are not its text: a search for "error" should not find every part of that type. */
function isInTurn(content: Turn['content'], pattern: RegExp): boolean {
  if (typeof content === 'string') return pattern.test(content);
  return content.some((part) =>
    contains(part.type === 'tool_call' ? [part.name, part.arguments ?? null] : part.text, pattern),
  );
}

function isInSample(texts: StoredSample, pattern: RegExp): boolean {
  const { item, subset, input, expected, output, turns, explanations, error, tags } = texts;
  return (
    contains([output, input, expected, item, subset, error, tags, explanations], pattern) ||
    turns.some(({ content }) => isInTurn(content, pattern))
  );
}

/** Whether the filter asks for something that only the samples' text can tell. */
export const readsText = ({ open }: JudgedRun, { q, tag }: SampleFilter) => !!q || (!!tag && !hasTagColumn(open, tag));

/** By position, 1 for each sample that may match, as far as can be told without its text. */
async function candidatesOf(db: Reader, judged: JudgedRun, filter: SampleFilter, show: Shown): Promise<Uint8Array> {
  const { open } = judged;
  const reviewed = filter.review ? await reviewedSamples(db, open) : new Map();
  const candidates =
    keptByReview(await narrowedTo(open, filter), open.run.samples, reviewed, filter.review) ??
    new Uint8Array(open.run.samples).fill(1);
  if (show !== 'all') {
    const shown = Uint8Array.from(OUTCOMES, (outcome) => Number(isShown(outcome, show)));
    const outcomes = await outcomesByPosition(judged);
    for (let position = 0; position < candidates.length; position++)
      candidates[position]! &= shown[outcomes[position]!]!;
  }
  const mayMatch = filter.q && mayHold(spelled(filter.q));
  if (!mayMatch) return candidates;
  for await (const batch of eachGrams(db, open.run.key)) {
    for (const { position, samples, grams } of batch)
      if (!mayMatch(grams)) candidates.fill(0, position, position + samples);
  }
  return candidates;
}

/** Yields for each chunk that had to be read, even if nothing in it matches. */
export async function* eachMatches(
  db: Reader,
  judged: JudgedRun,
  filter: SampleFilter,
  show: Shown,
): AsyncGenerator<Matches> {
  const { q, tag, tag_value } = filter;
  const pattern = patternOf(q ?? '');
  const hasTag = ({ tags }: StoredSample) => Object.hasOwn(tags, tag!) && tags[tag!] === (tag_value ?? tags[tag!]);
  const candidates = await candidatesOf(db, judged, filter, show);
  for await (const [{ position: start }, chunk] of eachChunk(db, judged.open.run, candidates)) {
    const isCandidate = (offset: number) => candidates[start + offset] === 1;
    const holding = q
      ? chunk.offsetsHolding(q, (offset) => isCandidate(offset) && isInSample(chunk.texts(offset), pattern))
      : chunk.offsets();
    const offsets = holding.filter((offset) => isCandidate(offset) && (!tag || hasTag(chunk.texts(offset))));
    yield { chunk, start, offsets };
  }
}

/** The samples that match the filter and have a shown outcome, in batches. */
export async function* matchingSamples(
  db: Reader,
  judged: JudgedRun,
  filter: SampleFilter,
  show: Shown,
): AsyncGenerator<PlacedSample[]> {
  const estimated = await estimatesOf(judged.open, [judged.metric?.reading.id]);
  for await (const { chunk, start, offsets } of eachMatches(db, judged, filter, show)) {
    if (offsets.length > 0)
      yield offsets.map((offset) => estimated({ position: start + offset, sample: chunk.sample(offset) }));
  }
}
