import type { Json, JsonObject, Part } from '@/lib/domain/records';
import { asArray, asObject, asText, isObject, tryParseJson } from '../parsing/json';

const MEDIA = /image|audio|video|file|document/;

const isResult = (role: Json | undefined) => role === 'tool' || role === 'function';

/** Most messages are only text, and a log has many thousands, so these skip being taken apart. */
export function plainText(message: JsonObject): string | null {
  const { role, content, tool_calls, function_call, reasoning_content, reasoning, refusal } = message;
  const hasMore = isResult(role) || tool_calls || function_call || reasoning_content || reasoning || refusal;
  return typeof content === 'string' && !hasMore ? content : null;
}

/** A chat message of OpenAI's, Anthropic's or Inspect's shape, as typed parts. Media are named and left out. */
export function messageParts(message: JsonObject): Part[] {
  const { role, content, tool_calls, function_call } = message;
  if (isResult(role)) return resultParts(message, content);
  return [
    ...textPart('reasoning', message.reasoning_content ?? message.reasoning),
    ...contentParts(content),
    ...textPart('text', message.refusal),
    ...[...asArray(tool_calls), function_call].filter(isObject).flatMap(callParts),
  ];
}

/** A message's content, which is a string, a typed block or a list of either. */
export function contentParts(content: Json | undefined): Part[] {
  if (content === null || content === undefined) return [];
  if (Array.isArray(content)) return content.flatMap(contentParts);
  if (!isObject(content)) return textPart('text', String(content));
  const type = asText(content.type) ?? '';
  if (/^(?:reasoning|thinking|redacted_thinking)$/.test(type)) {
    // What a provider redacted is ciphertext.
    const thought = content.redacted ? null : (content[type] ?? content.text);
    return textPart('reasoning', thought || contentText(content.summary));
  }
  if (/(?:tool_use|^function_call|^tool_call)$/.test(type)) {
    // Inspect keeps the result of a tool that the provider ran beside its call.
    return [...callParts(content), ...(content.result || content.error ? resultParts(content, content.result) : [])];
  }
  if (/(?:tool_result|^function_call_output)$/.test(type))
    return resultParts(content, content.content ?? content.output);
  const text = content.text ?? content.refusal;
  if (typeof text === 'string') return textPart('text', text);
  return textPart('text', MEDIA.test(type) ? `[${type}]` : JSON.stringify(content));
}

/** Content as one text, for a place that cannot hold parts. */
export const contentText = (content: Json | undefined) =>
  typeof content === 'string' ? content : partsText(contentParts(content));

export const partsText = (parts: Part[]) => parts.map(partText).join('\n\n');

function partText(part: Part): string {
  if (part.type === 'reasoning') return `<think>\n${part.text}\n</think>`;
  if (part.type !== 'tool_call') return part.text;
  return `${part.name}(${typeof part.arguments === 'string' ? part.arguments : JSON.stringify(part.arguments ?? {})})`;
}

function textPart(type: 'text' | 'reasoning' | 'error', text: Json | undefined): Part[] {
  return typeof text === 'string' && text !== '' ? [{ type, text }] : [];
}

function idOf({ tool_call_id, tool_use_id, call_id, id }: JsonObject): { id?: string } {
  const given = asText(tool_call_id ?? tool_use_id ?? call_id ?? id);
  return given === null ? {} : { id: given };
}

function callParts(call: JsonObject): Part[] {
  const inner = isObject(call.function) ? call.function : call;
  const given = inner.arguments ?? inner.input ?? inner.args ?? {};
  // OpenAI writes arguments as JSON text, which a model may leave malformed.
  const parsed = typeof given === 'string' ? tryParseJson(given) : { value: given };
  return [
    {
      type: 'tool_call',
      name: asText(inner.name ?? call.function) ?? 'tool',
      ...idOf(call),
      arguments: 'value' in parsed ? parsed.value : given,
    },
    ...textPart('error', call.parse_error),
  ];
}

function resultParts(result: JsonObject, content: Json | undefined): Part[] {
  const text = contentText(content);
  if (result.is_error) return textPart('error', text || 'The tool failed.');
  const name = asText(result.function ?? result.name);
  const error = textPart('error', asObject(result.error).message ?? result.error);
  if (error.length > 0 && text === '') return error;
  return [{ type: 'tool_result', ...(name === null ? {} : { name }), ...idOf(result), text }, ...error];
}
