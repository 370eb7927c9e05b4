import { checkFits } from '@/lib/domain/memory';
import type { Json, JsonObject, Sample, Turn } from '@/lib/domain/records';
import { asArray, asObject, asText, isObject, member } from '../parsing/json';
import { contentText } from '../recording/parts';
import { fingerprint } from '../recording/settings';
import { replyOf, toTurn, toTurns, turnCounts } from '../recording/turns';
import { turnSpending } from './usage';

const ATTACHMENT = /attachment:\/\/(\w+)/g;

type Conversation = Pick<Sample, 'question' | 'input' | 'expected' | 'output' | 'turns'> & {
  counts: ReturnType<typeof turnCounts>;
};

/** What the model was sent, after the solvers' templates, and what followed: one reply, or an agent's turns. */
export function conversationOf(record: JsonObject): Conversation {
  const hasAttachments = Object.keys(asObject(record.attachments)).length > 0;
  const attached = attachmentsOf(record);
  const resolve = (value: Json = null) => (hasAttachments ? withAttachments(value, attached) : value);
  const given = resolve(record.input);
  const messages = asArray(resolve(record.messages)).map(asObject);
  // Examples in the input are assistant messages too.
  const lastGiven = Math.max(
    messages.findLastIndex((message) => message.source === 'input'),
    asArray(given).length - 1,
  );
  const firstReply = messages.findIndex((message, index) => index > lastGiven && message.role === 'assistant');
  const sent = firstReply === -1 ? messages : messages.slice(0, firstReply);

  const { choices, completion } = asObject(record.output);
  const final = [resolve(asObject(asArray(choices)[0]).message)].filter(isObject);
  const replies = firstReply === -1 ? final : messages.slice(firstReply);
  const followed = replies.map(toTurn);
  const { output, turns } = replyOf(followed);
  return {
    question: questionOf(given, record),
    input: readable(sent) ?? (typeof given === 'string' ? given : readable(given)),
    expected: expectedOf(record),
    // An agent submits its answer through a tool, and a solver may rewrite it. Only the sample's output then has it.
    output: asText(resolve(completion)) ?? (replyOf(final.map(toTurn)).output || output),
    turns: turns && withSpending(turns, replies, record),
    counts: turnCounts(followed),
  };
}

type Attached = (link: string, key: string) => string;

/** An attachment is in the log once, however often a sample uses it. */
function attachmentsOf({ id, attachments }: JsonObject): Attached {
  let characters = 0;
  return (link, key) => {
    const text = asText(member(attachments, key)) ?? link;
    characters += text.length;
    checkFits(characters, `sample ${asText(id)?.slice(0, 60)}, with its attachments,`);
    return text;
  };
}

function withAttachments(value: Json, attached: Attached): Json {
  if (typeof value === 'string') return value.replace(ATTACHMENT, attached);
  if (Array.isArray(value)) return value.map((element) => withAttachments(element, attached));
  if (!isObject(value)) return value;
  const resolved = { ...value };
  for (const key in value) resolved[key] = withAttachments(value[key]!, attached);
  return resolved;
}

function readable(messages: Json): Turn[] | string | undefined {
  const turns = toTurns(messages) ?? undefined;
  return turns?.length === 1 && typeof turns[0]!.content === 'string' ? turns[0]!.content : turns;
}

function withSpending(turns: Turn[], messages: JsonObject[], record: JsonObject): Turn[] {
  const spending = turnSpending(record);
  return turns.map((turn, at) => {
    const { id, tool_call_id } = messages[at]!;
    return { ...turn, ...spending.get(turn.role === 'tool' ? tool_call_id : id) };
  });
}

const listOf = (given: Json | undefined): Json[] => (Array.isArray(given) ? given : [given ?? '']);

/** A message's texts, and its media themselves, as a picture may be the whole question. */
function contentsOf(message: Json): (string | null)[] {
  const { role, content } = asObject(message);
  if (role === 'system') return [];
  return listOf(content).map((part) => asText(isObject(part) ? (part.text ?? member(part, String(part.type))) : part));
}

/** The option that a target such as `B` stands for. */
function optionOf(target: Json, choices: Json | undefined): Json | undefined {
  return typeof target === 'string' && /^[A-Z]$/.test(target) ? asArray(choices)[target.charCodeAt(0) - 65] : undefined;
}

/**
 * The sample as its dataset gave it, without a system message and whatever the order of its options. The answer is
 * part of it, as samples may share a wording and differ in their files.
 */
function questionOf(input: Json, { target, choices }: JsonObject): string | undefined {
  const asked = Array.isArray(input) ? input.flatMap(contentsOf) : [asText(input)];
  if (!asked.some(Boolean)) return undefined;
  const answers = listOf(target).map((given) => contentText(optionOf(given, choices) ?? given));
  // As text, since there are no keys to put in order.
  return fingerprint(JSON.stringify([asked, asArray(choices).map(contentText).sort(), answers.sort()]), 16);
}

function expectedOf({ target, choices }: JsonObject): Json | undefined {
  const targets = listOf(target).flatMap((given) => {
    const option = optionOf(given, choices);
    if (option !== undefined) return `${given}) ${contentText(option)}`;
    return given === '' ? [] : given;
  });
  return targets.length > 1 ? targets : targets[0];
}
