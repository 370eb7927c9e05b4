import { Problem } from '@/lib/domain/errors';
import { isFaultOfFile } from '@/lib/domain/memory';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { isLfsPointer } from '../parsing/bytes';
import { asArray, asObject, asScore, asText, member } from '../parsing/json';
import { type JsonCollection, openJson } from '../parsing/json-stream';
import { readJsonLines } from '../parsing/lines';
import { oneLine } from '../recording/names';
import { listing } from '../recording/notes';
import { questionOf } from '../recording/question';
import { splitThinking } from '../recording/thinking';
import { filtersOf, type HarnessTask, isPlaceholder, NO_FILTER, type Score } from './tasks';
import { textsOf } from './texts';

/** One task's sample records, in batches. May be called again. */
export type Records = () => AsyncIterable<Json[]>;

/** What reading a task's samples showed. */
export interface Findings {
  documents: number;
  /** The greatest `doc_id`. */
  lastId: number;
  /** The hash of document 0, which a limited run shares with a full one. */
  firstHash?: string;
  /** Why some records could not be read. */
  fault: string | null;
  /** By metric id. */
  tallies: Map<string, { n: number; sum: number; squares: number }>;
  /** Metrics whose records hold a list of verdicts each. */
  listed: Set<string>;
}

interface Document {
  filters: string[];
  scores: Sample['scores'];
  tags?: Sample['tags'];
}

export function embeddedRecords(collection: JsonCollection): Records {
  return async function* () {
    for await (const entries of collection.entries()) yield entries.map((entry) => entry.value);
  };
}

export function fileRecords(given: InputFile): Records {
  // Its real name may hold the model's arguments, and the report must not depend on where it lies.
  const file = { ...given, name: 'the samples file' };
  return async function* () {
    const head = await given.head().catch(() => Buffer.alloc(0));
    if (isLfsPointer(head)) throw new Problem('invalid', `${file.name} is a Git LFS pointer; run "git lfs pull"`);
    if (/^\s*\[/.test(head.toString('utf8', 0, 100))) {
      for (const collection of (await openJson(file, [[]])).collections) yield* embeddedRecords(collection)();
      return;
    }
    let torn = 0;
    const damaged: string[] = [];
    const options = {
      onTornLine: (line: number) => (torn = line),
      onDamagedLine: (line: number) => damaged.push(`line ${line}`),
    };
    for await (const lines of readJsonLines(file, options)) {
      yield lines.map((line) => line.value);
    }
    if (damaged.length > 0) throw new Problem('invalid', `${file.name} is not valid JSON in ${listing(damaged)}`);
    if (torn) throw new Problem('invalid', `${file.name} is cut short in line ${torn}`);
  };
}

/**
 * The harness writes every document once for each filter, a whole file's length apart. Only the scores wait for a
 * document's last record, which repeats its text. A second pass fetches the text of those whose last never came.
 */
export async function* readSamples(task: HarnessTask, records: Records, findings: Findings): AsyncGenerator<Sample[]> {
  const stated = filtersOf(task.config);
  const reported = [...new Set(task.scores.map((score) => score.filter))];
  const filters = stated.length > 0 ? stated : reported.length > 0 ? reported : [NO_FILTER];
  const waiting = new Map<string, Document>();
  const done = new Set<string>();

  function finish(item: string, record: JsonObject, { scores, tags }: Document): Sample {
    waiting.delete(item);
    done.add(item);
    findings.documents += 1;
    findings.lastId = Math.max(findings.lastId, Number(item) || 0);
    if (item === '0') findings.firstHash = asText(record.doc_hash)?.slice(0, 12);
    const texts = textsOf(record);
    // A generation task with no reference answer, such as IFEval, gives a constant in its place.
    if (task.config.doc_to_target === 0 && task.config.output_type === 'generate_until') texts.expected = undefined;
    const { input, expected, output } = texts;
    const question = questionOf(record.doc);
    return {
      item,
      question,
      input,
      expected,
      ...splitThinking(output),
      scores,
      tags: tags ? { ...tags, ...texts.tags } : texts.tags,
    };
  }

  function take(item: string, record: JsonObject): Sample | null {
    if (done.has(item)) return null;
    const document = waiting.get(item) ?? { filters: [], scores: {} };
    const filter = asText(record.filter) ?? filters[document.filters.length]!;
    if (document.filters.includes(filter)) return null;
    document.filters.push(filter);
    for (const score of task.scores) {
      if (score.filter === filter) document.scores[score.metric.id] = scoreOf(score, record, findings);
    }
    const answer = extractedAnswer(record);
    if (answer !== null) document.tags = { ...document.tags, [`answer (${filter})`]: answer };
    if (document.filters.length >= filters.length) return finish(item, record, document);
    waiting.set(item, document);
    return null;
  }

  async function* pass(visit: typeof take): AsyncGenerator<Sample[]> {
    try {
      for await (const batch of records()) {
        const samples: Sample[] = [];
        for (const record of batch.map(asObject)) {
          const item = itemOf(record);
          const sample = item === null ? null : visit(item, record);
          if (item === null) findings.fault ??= 'a record has no doc_id';
          if (sample) samples.push(sample);
        }
        if (samples.length > 0) yield samples;
      }
    } catch (error) {
      if (!isFaultOfFile(error)) throw error;
      findings.fault = error.message;
    }
  }

  yield* pass(take);
  if (waiting.size > 0)
    yield* pass((item, record) => (waiting.has(item) ? finish(item, record, waiting.get(item)!) : null));
}

function itemOf(record: JsonObject): string | null {
  const id = asText(record.doc_id);
  // 0.3 numbers documents after shuffling them, so its ids must not pair with those of later versions.
  return id !== null && 'logit_0' in record ? `shuffled-${id}` : id;
}

function extractedAnswer(record: JsonObject): string | null {
  const [answer] = asArray(record.filtered_resps);
  const [raw] = asArray(asArray(record.resps)[0]);
  return typeof answer === 'string' && typeof raw === 'string' && answer !== raw ? oneLine(answer) : null;
}

const isVerdict = (value: Json) => typeof value === 'boolean' || value === 'True' || value === 'False';

/** Null where the record holds only an ingredient of the metric, such as a log-likelihood or a pair of labels. */
function scoreOf({ metric }: Score, record: JsonObject, findings: Findings): number | null {
  const given = member(record, metric.name);
  if (Array.isArray(given)) {
    if (!metric.name.includes('inst_level') || given.length === 0 || !given.every(isVerdict)) return null;
    findings.listed.add(metric.id);
    return given.filter((verdict) => asScore(verdict) === 1).length / given.length;
  }
  const score = metric.aggregation === 'perplexity' ? null : asScore(given);
  if (score === null || isPlaceholder(metric.name, score)) return null;
  const tally = findings.tallies.get(metric.id) ?? { n: 0, sum: 0, squares: 0 };
  tally.n += 1;
  tally.sum += score;
  tally.squares += score * score;
  findings.tallies.set(metric.id, tally);
  return score;
}
