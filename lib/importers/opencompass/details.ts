import type { Json, JsonObject } from '@/lib/domain/records';
import { asCount, asObject, asScore, asText, isObject } from '../parsing/json';
import type { JsonCollection } from '../parsing/json-stream';
import type { JudgeConfig } from './config';

const EXTRACTED = ['predictions', 'pred', 'processed_pred', 'parsed_answer'];
const REFERENCE = ['references', 'answer', 'answers', 'refr', 'ref', 'reference'];
const TEXT_FIELDS = new Set([...EXTRACTED, ...REFERENCE, 'prediction', 'origin_prediction', 'gold', 'idx']);
/** Longer answers restate the output or the gold text, which the predictions hold. */
const SHORT_ANSWER = 300;

/** Columns that are worked out here. Their names cannot be a field's. */
export const SAME_AS_REFERENCE = ' same as reference';
export const JUDGE_GRADE = ' judge grade';

/** What a results file says of one attempt, less its long texts. */
export interface Verdict {
  columns: Map<string, number>;
  extracted?: Json;
  reference?: Json;
  reply?: string;
  parsed?: boolean;
}

/** One attempt's fields. `index` counts the entries of the details. */
export interface Detail {
  index: number;
  repeat: number;
  fields: JsonObject;
}

function attemptsIn(entry: JsonObject): JsonObject[] {
  if (entry.example_abbr === undefined) return [entry];
  // Every field is a list with an entry for each repeat, save those computed over the repeats, such as G-Pass@k.
  const fields = Object.entries(entry);
  const repeats = fields.reduce((most, [, value]) => Math.max(most, Array.isArray(value) ? value.length : 1), 1);
  return Array.from({ length: repeats }, (_, repeat) =>
    Object.fromEntries(fields.map(([key, value]) => [key, Array.isArray(value) ? (value[repeat] ?? null) : value])),
  );
}

export async function* readDetails(details: JsonCollection): AsyncGenerator<Detail[]> {
  let position = 0;
  for await (const entries of details.entries()) {
    yield entries.flatMap(({ key, value }) => {
      if (!isObject(value)) return [];
      const index = asCount(key) ?? position;
      position += 1;
      return attemptsIn(value).map((fields, repeat) => ({ index, repeat, fields }));
    });
  }
}

function firstOf(fields: JsonObject, keys: string[]): Json | undefined {
  for (const key of keys) if (fields[key] !== undefined) return fields[key];
  return undefined;
}

export const extractedIn = (fields: JsonObject) => firstOf(fields, EXTRACTED);
export const referenceIn = (fields: JsonObject) => firstOf(fields, REFERENCE);

function ifShort(value: Json | undefined): Json | undefined {
  const length = typeof value === 'string' ? value.length : JSON.stringify(value ?? null).length;
  return length <= SHORT_ANSWER ? value : undefined;
}

function addGrade(verdict: Verdict, reply: string, { right, wrong }: JudgeConfig): void {
  const [rightAt, wrongAt] = [reply.indexOf(right), reply.indexOf(wrong)];
  verdict.reply = reply;
  verdict.parsed = rightAt >= 0 || wrongAt >= 0;
  verdict.columns.set(JUDGE_GRADE, Number(rightAt >= 0 && (wrongAt < 0 || rightAt < wrongAt)));
}

export function verdictOf(detail: JsonObject, judge: JudgeConfig | null): Verdict {
  // A cascade tries a rule, then a judge. It writes `cascade_correct` only if the judge was called at all.
  const fields = isObject(detail.rule_evaluation) ? detail.rule_evaluation : detail;
  const [extracted, reference] = [extractedIn(fields), referenceIn(fields)];
  const verdict: Verdict = { columns: new Map(), extracted: ifShort(extracted), reference: ifShort(reference) };
  for (const key in fields) {
    const value = fields[key];
    const score = TEXT_FIELDS.has(key) ? null : asScore(Array.isArray(value) && value.length === 1 ? value[0] : value);
    if (score !== null) verdict.columns.set(key, score);
  }
  if (fields !== detail) {
    const final = asScore(detail.cascade_correct ?? fields.correct);
    if (final !== null) verdict.columns.set('correct', final);
    const { prediction } = asObject(detail.llm_evaluation);
    if (typeof prediction === 'string') {
      verdict.reply = prediction;
      verdict.parsed = /^(?:[AB]$|(?:IN)?CORRECT)/i.test(prediction.trim());
    }
  } else if (judge && typeof detail.prediction === 'string' && detail.origin_prompt !== undefined) {
    addGrade(verdict, detail.prediction, judge);
  } else if (asText(reference) !== null && extracted !== undefined) {
    verdict.columns.set(SAME_AS_REFERENCE, Number(asText(extracted) === asText(reference)));
  }
  return verdict;
}
