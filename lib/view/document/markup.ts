import { escapeUTF8 } from 'entities/escape';

/** HTML that is safe as it stands. */
export interface Markup {
  source: string;
}
type Part = Markup | string | number | false | null | undefined | Part[];

function sourceOf(part: Part): string {
  if (Array.isArray(part)) return part.map(sourceOf).join('');
  if (part === false || part === null || part === undefined) return '';
  if (typeof part === 'object') return part.source;
  return escapeUTF8(String(part).replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD'));
}

/** A template whose every value is escaped, unless it came from another such template. */
export const markup = (pieces: TemplateStringsArray, ...parts: Part[]): Markup => ({
  source: pieces.map((piece, at) => piece + sourceOf(parts[at])).join(''),
});
