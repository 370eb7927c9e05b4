import type { Json, JsonObject, Sample, Turn } from '@/lib/domain/records';
import { asArray, asCount, asObject, asText, isObject } from '../parsing/json';
import { contentText } from '../recording/parts';
import { questionOf } from '../recording/question';
import { fingerprint } from '../recording/settings';
import { splitThinking } from '../recording/thinking';
import { replyOf, toTurn, toTurns } from '../recording/turns';
import { type Call, callOf, chatUsage } from './calls';

const ROLE_HEADING = /(?:^|\n\n?)\*\*(System|User|Assistant|Tool)\*\*: ?\n?/;
const USABLE = [undefined, null, 'success', 'fallback', 'degraded'];
const SHORT_ANSWER = 300;
const SHORT_TAG = 40;
/** Where a 1.x sample's metadata may hold the dataset's own question, or its own name for it. */
const QUESTION_KEYS = ['task_id', 'question_id', 'instance_id', 'key', 'id', 'question', 'problem'];

/** One generation, in the same terms for every version. */
export interface Attempt extends Pick<Sample, 'question' | 'input' | 'expected' | 'output' | 'turns'> {
  /** The question, where the row names it. */
  item: string | null;
  repeat: number | null;
  /** Scores by name, or up to 0.17 a bare score. */
  result?: Json;
  tags: Record<string, string>;
  call?: Call;
  /** Why it got its score, from a judge or any other scorer. */
  explanation?: string;
  judge?: { model: string | null; reply: string | null; summary: JsonObject | null };
}

export const isChatRow = (row: JsonObject) => row.answer_id !== undefined || Array.isArray(row.choices);

function addExtracted(tags: Attempt['tags'], extracted: Json | undefined, output: Json | undefined): void {
  if (output === '') tags.flag = 'empty output';
  else if (extracted === '' || extracted === null) tags.flag = 'no answer extracted';
  const text = extracted === output ? '' : contentText(extracted);
  if (text !== '' && text.length <= SHORT_ANSWER) tags.extracted = text;
}

/** Reasoning may be a part of its own, or stand in the reply's text. */
function answerOf(turns: Turn[]): Pick<Sample, 'output' | 'turns'> {
  const reply = replyOf(turns);
  return reply.turns ? reply : splitThinking(reply.output);
}

/** A 1.x row has its question only inside a prompt, so it is known by what the benchmark kept of the record. */
function questionIn(metadata: Json | undefined, subset: string | undefined): string | undefined {
  const kept = asObject(metadata);
  const key = QUESTION_KEYS.find((name) => asText(kept[name]) !== null);
  return key && fingerprint(`${subset ?? ''}\n${asText(kept[key])}`, 16);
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
  const question = questionOf(row.raw_input);
  const choices = asArray(row.choices).map(asObject);
  if (choices.length === 0) {
    return [
      {
        item,
        question,
        repeat: 0,
        input,
        tags: {},
        call: { usage: {}, stop: null, error: 'The model gave no answer.' },
      },
    ];
  }
  const usage = chatUsage(row);
  return choices.map(({ message, review, finish_reason }, repeat) => {
    const { gold, pred, result } = asObject(review);
    const { output, turns } = answerOf([toTurn(asObject(message))]);
    const tags = {};
    addExtracted(tags, pred, output);
    const restatesInput =
      gold === '*Same as Input*' || (isObject(gold) && JSON.stringify(gold) === JSON.stringify(raw));
    return {
      item,
      question,
      repeat,
      input,
      expected: restatesInput ? undefined : gold,
      output,
      turns,
      result,
      tags,
      call: { usage, stop: asText(finish_reason) },
    };
  });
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

const wasGenerated = (message: Json) => {
  const { role, source, tool_calls } = asObject(message);
  return role === 'assistant' && (source === 'generate' || (asArray(tool_calls).length > 0 && source !== 'input'));
};

/** What the model was given, and what followed. Examples in a prompt have the model's role too. */
function conversationOf(row: JsonObject): { input?: Json; followed: Turn[] } {
  const turns = toTurns(row.messages);
  if (!turns) return { input: typeof row.input === 'string' ? markdownTurns(row.input) : row.input, followed: [] };
  const first = asArray(row.messages).findIndex(wasGenerated);
  const followed = turns.splice(first >= 0 ? first : turns.length - Number(turns.at(-1)!.role === 'assistant'));
  return { input: turns.length > 0 ? turns : undefined, followed };
}

/** A 1.x prediction that has no review. */
export function predictedAttempt(row: JsonObject, subset: string | undefined): Attempt {
  const { input, followed } = conversationOf(row);
  const { message } = asObject(asArray(asObject(row.model_output).choices)[0]);
  return {
    item: null,
    question: questionIn(row.metadata, subset),
    repeat: null,
    input,
    ...answerOf(isObject(message) && followed.length <= 1 ? [toTurn(message)] : followed),
    tags: {},
    call: callOf(row),
  };
}

function judgeOf({ metadata, explanation, judge_summary, judge_detail }: JsonObject): Attempt['judge'] {
  const { source, model, judge_attempts } = asObject(metadata);
  const summary = judge_summary ?? judge_detail;
  if (source !== 'llm_judge' && !isObject(summary)) return undefined;
  const replies = asArray(judge_attempts).flatMap((attempt) => asText(asObject(attempt).raw_response) ?? []);
  return {
    model: asText(model),
    reply: replies.join('\n\n') || (typeof explanation === 'string' ? explanation.replace(/^LLM judge: /, '') : null),
    summary: isObject(summary) ? summary : null,
  };
}

/** A 1.x review. */
export function reviewedAttempt(row: JsonObject, subset: string | undefined): Attempt {
  const { score: stated, group_id, generation_index, sample_metadata } = asObject(row.sample_score);
  const score = asObject(stated);
  const { input, followed } = conversationOf(row);
  const reply = answerOf(followed);
  const { output, turns } =
    reply.output || reply.turns || score.prediction == null ? reply : splitThinking(score.prediction);
  const metadata = Object.entries(asObject(sample_metadata)).filter(
    ([key, value]) =>
      typeof value !== 'object' && String(value).length <= SHORT_TAG && !/(?:^|_)(?:id|key|answer)$/.test(key),
  );
  const tags = Object.fromEntries(metadata.map(([key, value]) => [key, String(value)]));
  const judge = judgeOf(score);
  if (score.extracted_prediction !== score.prediction || score.prediction === '') {
    addExtracted(tags, score.extracted_prediction ?? undefined, output);
  }
  const usable = USABLE.includes(score.status as string);
  if (!usable) tags.flag = `not scored: ${asText(score.status)}`;
  const [target, ...more] = [row.target].flat();
  return {
    item: asText(group_id),
    question: questionIn(sample_metadata, subset),
    repeat: asCount(generation_index),
    input,
    expected: more.length > 0 ? row.target : target === '' ? undefined : target,
    output,
    turns,
    explanation: asText(judge ? judge.reply : score.explanation) ?? undefined,
    result: usable ? score.value : undefined,
    tags,
    judge,
  };
}
