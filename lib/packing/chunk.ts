import { hash } from 'node:crypto';
import { checkMetricCount } from '@/lib/domain/limits';
import type { Json, Sample, Turn } from '@/lib/domain/records';
import { packMarks } from './chunk-marks';
import { compress, type Where } from './compress';
import { gramsOf } from './grams';
import { inputMark } from './item-content';
import { missingVector, packVector } from './vector';

/** Small enough that a page of samples inflates little that it does not show. */
const MAX_SAMPLES = 500;
const MAX_CHARACTERS = 256 * 1024;
export const NEWLINE = 0x0a;

/** What figures need to know of a chunk's samples, so that they never read its text. */
export interface ChunkHead {
  items: string[];
  subsets?: (string | null)[];
  repeats?: number[];
  /** Each sample's `question`; absent where none has one. */
  questions?: (string | null)[];
  /** Where no sample has a question: the mark of each one's input; absent where none has one. */
  inputs?: (number | null)[];
  /** Offsets of the errored samples. */
  errored: number[];
  tags: string[];
  /** Each metric's id and the bytes of its vector, in the order that `scores` holds them. */
  metrics: [string, number][];
}

export interface ChunkScores {
  samples: number;
  head: string;
  scores: Buffer;
  answers: Buffer | null;
}

export interface Chunk extends ChunkScores {
  /** The SHA-256 of each sample's line. */
  hashes: Buffer;
  /** A JSON line for each sample, compressed. */
  texts: Buffer;
  /** What lets a search skip this chunk. */
  grams: Buffer;
}

/** A sample as the store returns it: nothing is absent, and `scores` holds only those that are not missing. */
export interface StoredSample {
  item: string;
  subset: string | null;
  repeat: number;
  question: string | null;
  input: Json;
  expected: Json;
  output: Json;
  turns: Turn[];
  explanations: Record<string, string>;
  error: string | null;
  tags: Record<string, string>;
  scores: Record<string, number>;
}

type Pairs = [string, string][];
type Extras = { question?: string; turns?: Turn[]; explanations?: Pairs };
export type Line = [string, string | null, number, Json, Json, Json, string | null, Pairs, Extras?];

function sortedPairs(texts?: Record<string, string>): Pairs {
  const pairs: Pairs = [];
  for (const name in texts) pairs.push([name, texts[name]!]);
  return pairs.length > 1 ? pairs.sort(([a], [b]) => (a < b ? -1 : 1)) : pairs;
}

/** A sample with none of these has no such member in its line, as in store format 1, and so keeps its digest. */
function extrasOf({ question, turns, explanations }: Sample | StoredSample): Extras | undefined {
  const explained = sortedPairs(explanations);
  if (!question && !turns?.length && explained.length === 0) return undefined;
  return {
    question: question || undefined,
    turns: turns?.length ? turns : undefined,
    explanations: explained.length > 0 ? explained : undefined,
  };
}

const NEEDS_NO_ESCAPE = /^[ !#-[\]-\ud7ff\ue000-\uffff]*$/;

/** As `JSON.stringify` spells a member of a list. That takes several times as long over plain text. */
function json(value: unknown): string {
  if (typeof value === 'string' && NEEDS_NO_ESCAPE.test(value)) return `"${value}"`;
  return value === undefined || value === null ? 'null' : JSON.stringify(value);
}

/** All of a sample but its scores. Digests rest on this spelling, so it can never change. */
export function lineOf(sample: Sample | StoredSample): string {
  const { item, subset, repeat, input, expected, output, error, tags } = sample;
  const extras = extrasOf(sample);
  let pairs = '';
  for (const [tag, value] of sortedPairs(tags)) pairs += `${pairs && ','}[${json(tag)},${json(value)}]`;
  const texts = `${json(input)},${json(expected)},${json(output)},${json(error || null)}`;
  return `[${json(item)},${json(subset || null)},${repeat ?? 0},${texts},[${pairs}]${extras ? `,${json(extras)}` : ''}]`;
}

const joinLines = (lines: readonly string[]) => Buffer.from(lines.join('\n'));

export function hashLines(lines: Buffer): Buffer {
  const { buffer, byteOffset, length } = lines;
  let hashes = '';
  for (let start = 0, end = 0; start < length; start = end + 1) {
    end = lines.indexOf(NEWLINE, start);
    if (end === -1) end = length;
    hashes += hash('sha256', new Uint8Array(buffer, byteOffset + start, end - start), 'binary');
  }
  return Buffer.from(hashes, 'binary');
}

function packScores(samples: readonly Sample[]): Map<string, Buffer> {
  const columns = new Map<string, Float64Array>();
  function columnOf(metric: string): Float64Array {
    if (!columns.has(metric)) checkMetricCount(columns.set(metric, missingVector(samples.length)).size);
    return columns.get(metric)!;
  }
  // Samples mostly list the same metrics in the same order, which spares a look-up for each score.
  const lastMetrics: string[] = [];
  const lastColumns: Float64Array[] = [];
  for (let at = 0; at < samples.length; at++) {
    const { scores } = samples[at]!;
    let place = 0;
    for (const metric in scores) {
      const score = scores[metric];
      if (!Number.isFinite(score)) continue;
      if (lastMetrics[place] !== metric) {
        lastMetrics[place] = metric;
        lastColumns[place] = columnOf(metric);
      }
      // Adding 0 turns -0 into 0, which JSON could not keep apart.
      lastColumns[place++]![at] = score! + 0;
    }
  }
  return new Map([...columns].map(([metric, column]) => [metric, packVector(column)]));
}

export function headOf(samples: readonly (Sample | StoredSample)[]): Omit<ChunkHead, 'metrics'> {
  const tags = new Set<string>();
  const errored: number[] = [];
  samples.forEach((sample, at) => {
    if (sample.error) errored.push(at);
    for (const tag in sample.tags) tags.add(tag);
  });
  const hasQuestions = samples.some((sample) => sample.question);
  const inputs = hasQuestions ? [] : samples.map((sample) => inputMark(sample.input));
  return {
    items: samples.map((sample) => sample.item),
    subsets: samples.some((sample) => sample.subset) ? samples.map((sample) => sample.subset || null) : undefined,
    repeats: samples.some((sample) => sample.repeat) ? samples.map((sample) => sample.repeat ?? 0) : undefined,
    questions: hasQuestions ? samples.map((sample) => sample.question || null) : undefined,
    inputs: inputs.some((mark) => mark !== null) ? inputs : undefined,
    errored,
    tags: [...tags],
  };
}

type Texts = Pick<Chunk, 'texts' | 'grams'>;

async function packTexts(lines: Buffer, where?: Where): Promise<Texts> {
  const texts = await compress(lines, where);
  return { texts, grams: gramsOf(lines, texts.length) };
}

function packChunk(samples: readonly Sample[], lines: Buffer, where?: Where): Promise<Chunk> {
  const columns = packScores(samples);
  const texts = packTexts(lines, where);
  const head: ChunkHead = {
    ...headOf(samples),
    metrics: [...columns].map(([metric, packed]) => [metric, packed.length]),
  };
  const scores = Buffer.concat([...columns.values()]);
  const chunk = {
    samples: samples.length,
    head: JSON.stringify(head),
    hashes: hashLines(lines),
    scores,
    answers: packMarks(samples, head.tags),
  };
  return texts.then(completing(chunk));
}

/** Apart from `packChunk`, so that the samples can be collected while their text is being compressed. */
const completing = (chunk: Omit<Chunk, keyof Texts>) => (texts: Texts) => ({ ...chunk, ...texts });

/** Packs at once, but for the compression. */
export function packChunks(samples: readonly Sample[], where?: Where): Promise<Chunk[]> {
  const chunks: Promise<Chunk>[] = [];
  let lines: string[] = [];
  let characters = 0;
  samples.forEach((sample, at) => {
    const line = lineOf(sample);
    lines.push(line);
    characters += line.length;
    if (lines.length < MAX_SAMPLES && characters < MAX_CHARACTERS && at < samples.length - 1) return;
    chunks.push(packChunk(samples.slice(at + 1 - lines.length, at + 1), joinLines(lines), where));
    lines = [];
    characters = 0;
  });
  return Promise.all(chunks);
}

/** Each metric's packed vector. */
export function columnsOf(head: ChunkHead, scores: Buffer): [string, Buffer][] {
  let end = 0;
  return head.metrics.map(([metric, bytes]) => {
    end += bytes;
    return [metric, scores.subarray(end - bytes, end)];
  });
}
