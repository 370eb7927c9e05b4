import { weightOf } from './memory';
import type { Json } from './records';

/** A list or an object keeps no more members than can each have this much. */
const LEAST_SHARE = 100;

const more = (count: number, what: string) => `… ${count.toLocaleString('en-US')} more ${what}`;

export function abridgedText(text: string, characters: number): string {
  if (text.length <= characters) return text;
  // Copied, as a piece cut from a long string keeps all of that string alive.
  const start = Buffer.from(text.slice(0, characters).replace(/\p{Cs}$/u, '')).toString();
  return `${start} [${more(text.length - start.length, 'characters')}]`;
}

/** The most that any member may keep, so that the light ones stay whole and the heavy ones share what is left. */
export function fairShare(weights: number[], characters: number): number {
  let left = characters;
  for (const [at, weight] of weights.toSorted((a, b) => a - b).entries()) {
    const share = left / (weights.length - at);
    if (weight > share) return Math.floor(share);
    left -= weight;
  }
  return characters;
}

/** A value cut to about so many characters, for a page. Each cut says how much it left out. */
export function abridged(value: Json, characters: number): Json {
  if (typeof value === 'string') return abridgedText(value, characters);
  if (typeof value !== 'object' || value === null || weightOf(value) <= characters) return value;
  const keys = Array.isArray(value) ? null : Object.keys(value);
  const count = (keys ?? (value as Json[])).length;
  const most = Math.ceil(characters / LEAST_SHARE);
  const members =
    keys?.slice(0, most).map((key) => value[key as keyof object] as Json) ?? (value as Json[]).slice(0, most);
  const share = fairShare(members.map(weightOf), characters);
  const kept = members.map((member) => abridged(member, share));
  const rest = count > most ? [more(count - most, 'entries')] : [];
  if (!keys) return [...kept, ...rest];
  const entries = kept.map((member, at) => [abridgedText(keys[at]!, Math.max(share, LEAST_SHARE)), member]);
  return Object.fromEntries([...entries, ...rest.map((words) => ['…', words])]);
}
