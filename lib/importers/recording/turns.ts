import { isTokenLimit } from '@/lib/domain/answers';
import { TOOL_CALLS, TURNS } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Part, Sample, Turn } from '@/lib/domain/records';
import { isObject, tryParseJson } from '../parsing/json';
import { contentParts, messageParts, partsText, plainText } from './parts';

/** Items of OpenAI's Responses API stand among the messages, and have no role. */
const ITEM_ROLES = new Map<unknown, string>([
  ['reasoning', 'assistant'],
  ['function_call', 'assistant'],
  ['function_call_output', 'tool'],
]);

function turnOf(role: string, parts: Part[]): Turn {
  return { role, content: parts.every(({ type }) => type === 'text') ? partsText(parts) : parts };
}

/** One message, which is the model's unless it says otherwise. */
export function toTurn(message: JsonObject): Turn {
  const itemRole = ITEM_ROLES.get(message.type);
  if (itemRole) return turnOf(itemRole, contentParts(message));
  const role = typeof message.role === 'string' ? message.role : 'assistant';
  const content = plainText(message);
  return content === null ? turnOf(role, messageParts(message)) : { role, content };
}

const isMessage = (given: Json): given is JsonObject =>
  isObject(given) && (typeof given.role === 'string' || ITEM_ROLES.has(given.type));

/** A list of chat messages as turns, or null if `messages` is anything else. */
export function toTurns(messages: Json | undefined): Turn[] | null {
  return Array.isArray(messages) && messages.length > 0 && messages.every(isMessage) ? messages.map(toTurn) : null;
}

/** A prompt that may be chat messages written out as JSON: turns if so, else the text itself. */
export function turnsOrText(text: string): Turn[] | string {
  if (!/^\s*\[\s*\{/.test(text)) return text;
  const parsed = tryParseJson(text);
  return ('value' in parsed && toTurns(parsed.value)) || text;
}

/**
 * A sample's fields for what followed its input. The answer is what the model's last turn says, without its reasoning,
 * or else the calls that it makes. One turn of plain text needs no `turns`.
 */
export function replyOf(turns: Turn[]): Pick<Sample, 'output' | 'turns'> {
  const last = turns.findLast(({ role }) => role === 'assistant');
  if (!last) return { turns: turns.length > 0 ? turns : undefined };
  const { content } = last;
  if (typeof content === 'string') return { output: content, turns: turns.length > 1 ? turns : undefined };
  const said = (wanted: Part['type']) => partsText(content.filter(({ type }) => type === wanted));
  return { output: said('text') || said('tool_call'), turns };
}

/** The scores that count the model's turns and its calls of tools. */
export function turnCounts(turns: Turn[]): Record<typeof TURNS | typeof TOOL_CALLS, number> {
  const counts = { [TURNS]: 0, [TOOL_CALLS]: 0 };
  for (const { role, content } of turns) {
    if (role === 'assistant') counts[TURNS] += 1;
    if (typeof content !== 'string') counts[TOOL_CALLS] += content.filter(({ type }) => type === 'tool_call').length;
  }
  return counts;
}

/** The tag `stop_reason`. Providers have several words for an answer that was cut short, and all become `max_tokens`. */
export function stopReasonTag(reason: Json | undefined): { stop_reason?: string } {
  if (typeof reason !== 'string' || reason === '' || reason === 'unknown') return {};
  return { stop_reason: isTokenLimit(reason) ? 'max_tokens' : reason };
}
