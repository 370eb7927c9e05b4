import { LATENCY, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Sample, Turn } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asText, isObject } from '../parsing/json';
import { partsText } from '../recording/parts';
import { fingerprint } from '../recording/settings';
import { contentText, messageText, partsOf, toTurns } from '../recording/turns';

const ROLE_HEADING = /(?:^|\n\n?)\*\*(System|User|Assistant|Tool)\*\*: ?\n?/;
const USABLE = [undefined, null, 'success', 'fallback', 'degraded'];
const SHORT_ANSWER = 300;
const SHORT_TAG = 40;

/** What the call to the model cost and how it ended. */
export interface Call {
  usage: Sample['scores'];
  error?: string;
  stop: string | null;
}

/** One generation, in the same terms for every version. */
export interface Attempt extends Pick<Sample, 'input' | 'expected' | 'output'> {
  /** The question, where the row names it. */
  item: string | null;
  repeat: number | null;
  /** Scores by name, or up to 0.17 a bare score. */
  result?: Json;
  tags: Record<string, string>;
  call?: Call;
  judge?: { model: string | null; reply: string | null; summary: JsonObject | null };
}

export const isChatRow = (row: JsonObject) => row.answer_id !== undefined || Array.isArray(row.choices);

function usageOf(tokensIn: Json | undefined, tokensOut: Json | undefined, seconds: number | null): Call['usage'] {
  const usage: Call['usage'] = {};
  // Local models and failed calls record zeros for counts that were never taken.
  if (asNumber(tokensIn)) usage[TOKENS_IN] = asNumber(tokensIn);
  if (asNumber(tokensIn) && asNumber(tokensOut) !== null) usage[TOKENS_OUT] = asNumber(tokensOut);
  if (seconds !== null) usage[LATENCY] = seconds * 1000;
  return usage;
}

function addExtracted(tags: Attempt['tags'], extracted: Json | undefined, output: Json | undefined): void {
  if (output === '') tags.flag = 'empty output';
  else if (extracted === '' || extracted === null) tags.flag = 'no answer extracted';
  const text = extracted === output ? '' : contentText(extracted);
  if (text !== '' && text.length <= SHORT_ANSWER) tags.extracted = text;
}

function chatPrompt(row: JsonObject): Json | undefined {
  const { data, system_prompt, messages } = asObject(row.origin_prompt);
  const text = contentText(data);
  const withSystem = asText(system_prompt) && [
    { role: 'system', content: asText(system_prompt)! },
    { role: 'user', content: text },
  ];
  return toTurns(messages ?? row.messages) ?? (withSystem || text || (row.raw_input ?? row.origin_prompt));
}

/** A 0.x row, which is a chat completion with a choice for each repeat. */
export function chatAttempts(row: JsonObject): Attempt[] {
  const raw = asObject(row.raw_input);
  // Early rows have no index and are in the order of completion, so only their question tells them apart.
  const item =
    asText(row.index) ??
    asText(raw.task_id ?? raw.id ?? raw.key) ??
    fingerprint(row.raw_input ?? row.origin_prompt ?? null, 12);
  const input = chatPrompt(row);
  const choices = asArray(row.choices).map(asObject);
  if (choices.length === 0) {
    return [{ item, repeat: 0, input, tags: {}, call: { usage: {}, stop: null, error: 'The model gave no answer.' } }];
  }
  const { prompt_tokens, completion_tokens } = asObject(row.usage);
  const generated = asNumber(completion_tokens);
  const usage = usageOf(prompt_tokens, generated && generated / choices.length, null);
  return choices.map(({ message, review, finish_reason }, repeat) => {
    const { gold, pred, result } = asObject(review);
    const output = messageText(message);
    const tags = {};
    addExtracted(tags, pred, output);
    const restatesInput =
      gold === '*Same as Input*' || (isObject(gold) && JSON.stringify(gold) === JSON.stringify(raw));
    return {
      item,
      repeat,
      input,
      expected: restatesInput ? undefined : gold,
      output,
      result,
      tags,
      call: { usage, stop: asText(finish_reason) },
    };
  });
}

/** From a 1.x prediction. */
export function callOf(row: JsonObject): Call {
  const { usage, time, error, choices, perf_metrics } = asObject(row.model_output);
  const { input_tokens, output_tokens } = asObject(usage);
  return {
    usage: usageOf(input_tokens, output_tokens, asNumber(time ?? asObject(perf_metrics).latency)),
    error: error ? contentText(error) : undefined,
    stop: asText(asObject(asArray(choices)[0]).stop_reason),
  };
}

/** Before 1.7 a review holds its prompt as Markdown, with a heading for each role. */
function markdownTurns(text: string): Turn[] | string {
  const [before, ...parts] = text.split(ROLE_HEADING);
  if (before !== '') return text;
  return Array.from({ length: parts.length / 2 }, (_, at) => ({
    role: parts[2 * at]!.toLowerCase(),
    content: parts[2 * at + 1]!,
  }));
}

/** The conversation up to the model's last reply, and that reply. */
function conversationOf(row: JsonObject): { input?: Json; reply?: string } {
  const turns = toTurns(row.messages);
  if (!turns) return { input: typeof row.input === 'string' ? markdownTurns(row.input) : row.input };
  const reply = turns.at(-1)!.role === 'assistant' ? partsText(partsOf(turns.pop()!)) : undefined;
  return { input: turns.length > 0 ? turns : undefined, reply };
}

/** A 1.x prediction that has no review. */
export function predictedAttempt(row: JsonObject): Attempt {
  const { input, reply } = conversationOf(row);
  const { message } = asObject(asArray(asObject(row.model_output).choices)[0]);
  return {
    item: null,
    repeat: null,
    input,
    output: message ? messageText(message) : reply,
    tags: {},
    call: callOf(row),
  };
}

function judgeOf({ metadata, explanation, judge_summary, judge_detail }: JsonObject): Attempt['judge'] {
  const { source, model, judge_attempts } = asObject(metadata);
  const summary = judge_summary ?? judge_detail;
  if (source !== 'llm_judge' && !isObject(summary)) return undefined;
  const last = asObject(asArray(judge_attempts).at(-1));
  return {
    model: asText(model),
    reply:
      asText(last.raw_response) ?? (typeof explanation === 'string' ? explanation.replace(/^LLM judge: /, '') : null),
    summary: isObject(summary) ? summary : null,
  };
}

/** A 1.x review. */
export function reviewedAttempt(row: JsonObject): Attempt {
  const { score: stated, group_id, generation_index, sample_metadata } = asObject(row.sample_score);
  const score = asObject(stated);
  const { input, reply } = conversationOf(row);
  const output = reply || (score.prediction ?? reply);
  const metadata = Object.entries(asObject(sample_metadata)).filter(
    ([key, value]) =>
      typeof value !== 'object' && String(value).length <= SHORT_TAG && !/(?:^|_)(?:id|key|answer)$/.test(key),
  );
  const tags = Object.fromEntries(metadata.map(([key, value]) => [key, String(value)]));
  const judge = judgeOf(score);
  if (score.extracted_prediction !== score.prediction || score.prediction === '') {
    addExtracted(tags, score.extracted_prediction ?? undefined, output);
  }
  const explanation = judge ? judge.reply : asText(score.explanation);
  if (explanation) tags[judge ? 'judge_reply' : 'explanation'] = explanation;
  const usable = USABLE.includes(score.status as string);
  if (!usable) tags.flag = `not scored: ${asText(score.status)}`;
  const [target, ...more] = [row.target].flat();
  return {
    item: asText(group_id),
    repeat: asCount(generation_index),
    input,
    expected: more.length > 0 ? row.target : target === '' ? undefined : target,
    output,
    result: usable ? score.value : undefined,
    tags,
    judge,
  };
}
