import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import { asArray, asObject, asText, member } from '../parsing/json';
import { contentText, messageText, toTurns } from '../recording/turns';

/** What the model was sent, after the solvers' templates, and what followed: one reply, or an agent's turns. */
export function textsOf(record: JsonObject): Pick<Sample, 'input' | 'expected' | 'output'> {
  const resolve = (text: string) =>
    text.replace(/attachment:\/\/(\w+)/g, (link, key) => asText(member(record.attachments, key)) ?? link);
  const readable = (messages: Json | undefined) => {
    const turns = toTurns(messages)?.map(({ role }, at) => ({
      role,
      content: resolve(messageText(asArray(messages)[at])),
    }));
    return turns?.length === 1 ? turns[0]!.content : turns;
  };

  // Examples in the input are assistant messages too.
  const messages = asArray(record.messages).map(asObject);
  const lastGiven = Math.max(
    messages.findLastIndex((message) => message.source === 'input'),
    asArray(record.input).length - 1,
  );
  const firstReply = messages.findIndex((message, index) => index > lastGiven && message.role === 'assistant');
  const sent = firstReply === -1 ? messages : messages.slice(0, firstReply);
  const replies = messages.slice(sent.length);

  const { choices, completion } = asObject(record.output);
  const reply = resolve(messageText(asObject(asArray(choices)[0]).message) || (asText(completion) ?? ''));
  return {
    input: readable(sent) ?? (typeof record.input === 'string' ? resolve(record.input) : readable(record.input)),
    expected: expectedOf(record),
    output: replies.length > 1 ? readable(replies) : reply || readable(replies),
  };
}

function expectedOf({ target, choices }: JsonObject): Json | undefined {
  const targets = [target ?? []].flat().flatMap((given) => {
    const option =
      typeof given === 'string' && /^[A-Z]$/.test(given) ? asArray(choices)[given.charCodeAt(0) - 65] : undefined;
    if (option !== undefined) return `${given}) ${contentText(option)}`;
    return given === '' ? [] : given;
  });
  return targets.length > 1 ? targets : targets[0];
}
