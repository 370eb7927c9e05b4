import type { Json, Turn } from '@/lib/domain/records';
import { asArray, asObject, asText, isObject } from '../parsing/json';

/** A message's content, which is a string or a list of typed parts, as text. Media are named and left out. */
export function contentText(content: Json | undefined): string {
  if (content === null || content === undefined) return '';
  if (Array.isArray(content)) return content.map(contentText).filter(Boolean).join('\n\n');
  if (!isObject(content)) return String(content);
  if (typeof content.text === 'string') return content.text;
  const type = asText(content.type);
  if (type === 'reasoning' || type === 'thinking') {
    const thought = asText(content.redacted ? content.summary : content[type]);
    return thought === null ? '' : `<think>\n${thought}\n</think>`;
  }
  return type !== null && /image|audio|video|file|document/.test(type) ? `[${type}]` : JSON.stringify(content);
}

function toolCallText(call: Json): string {
  const outer = asObject(call);
  const { name, arguments: given } = isObject(outer.function) ? outer.function : outer;
  return `${asText(name ?? outer.function) ?? 'tool'}(${typeof given === 'string' ? given : JSON.stringify(given ?? {})})`;
}

/** A chat message's text, followed by the tools that it calls. */
export function messageText(message: Json | undefined): string {
  const { content, tool_calls } = asObject(message);
  return contentText([content ?? null, ...asArray(tool_calls).map(toolCallText)]);
}

type TextTurn = Turn & { content: string };

/** A list of chat messages as turns, or null if `messages` is anything else. */
export function toTurns(messages: Json | undefined): TextTurn[] | null {
  if (!Array.isArray(messages) || messages.length === 0) return null;
  const turns: TextTurn[] = [];
  for (const message of messages) {
    if (!isObject(message) || typeof message.role !== 'string') return null;
    turns.push({ role: message.role, content: messageText(message) });
  }
  return turns;
}

/** A prompt that may be chat messages written out as JSON: turns if so, else the text itself. */
export function turnsOrText(text: string): Turn[] | string {
  if (!/^\s*\[\s*\{/.test(text)) return text;
  try {
    return toTurns(JSON.parse(text)) ?? text;
  } catch {
    return text;
  }
}
