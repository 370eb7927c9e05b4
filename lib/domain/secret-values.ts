/** What a value's own shape says about it, and what stands in for one that is hidden. */
import { hash } from 'node:crypto';

export const REDACTED = '[redacted]';
export const isRedacted = (value: string) => /^\[redacted(?:-[0-9a-f]{3,12})?\]$/.test(value);

const PLAIN_WORD = /^(?:(?:[A-Z]?[a-z]{1,14}){1,3}\d?|\w{0,3})$/;
const SCHEME = /^(?:bearer|basic|token) ./i;

/** Such as a field's name, an answer, a share or a line of code. No issued key looks like this. */
export function isPlain(value: string): boolean {
  if (value.length > 200 || SCHEME.test(value)) return false;
  return /^\d\.\d+$/.test(value) || value.split(/[\s_.,()[\]{}"'@]+/).every((word) => PLAIN_WORD.test(word));
}

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
/** Words in camel case, with a version or a size among them. */
const WORDS = /^\d{0,4}(?:[A-Z]{0,4}[a-z]{2,15}(?![a-z])(?:\d{1,8}(?!\d))?){1,5}[A-Za-z]{0,3}$/;

/** Whether a machine drew it at random. Names are made of words, versions, dates and short hashes. */
export function looksIssued(value: string): boolean {
  const isRandom = (piece: string) => piece.length > 12 && !(piece.length <= 30 && WORDS.test(piece));
  return UUID.test(value) || value.split(/[^A-Za-z0-9]+/).some(isRandom);
}

/**
 * Stands in for a value that has to stay distinct from others. One that might be guessed keeps only 12 bits of its
 * hash, which one in 4,096 of all guesses matches too.
 */
export function marked(value: string): string {
  if (isRedacted(value)) return value;
  return `[redacted-${hash('sha256', `redacted ${value}`).slice(0, looksIssued(value) ? 12 : 3)}]`;
}

const KEY_SHAPE =
  /\b(?:sk-[\w-]{12,}|(?:hf|gsk|gh[pousr]|sk_live)_[A-Za-z0-9]{20,}|github_pat_\w{20,}|(?:xox[abprs]|xai|nvapi|glpat)-[\w-]{20,}|AKIA[A-Z0-9]{16}|ASIA(?=[A-Z]{0,15}\d)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{10,2000}\.[\w-]{10,}\.[\w-]+)/g;
/** Names begin with these too: `sk` is Slovak, and `xai` makes models. */
const ALSO_IN_NAMES = /^(?:sk|hf|xai)[-_]/;
/** A short key that a hyphen happens to cut in two. */
const MIXED_CASE_AND_DIGITS = /^sk-(?=.*\d)(?=(?:.*?[a-z][A-Z]){3})[\w-]{22}$/;

/** Replaces whatever has the shape of a well-known provider's key. */
export function replaceKnownKeys(text: string, replace: (key: string) => string): string {
  return text.replace(KEY_SHAPE, (key) =>
    !ALSO_IN_NAMES.test(key) || looksIssued(key) || (key.length === 25 && MIXED_CASE_AND_DIGITS.test(key))
      ? replace(key)
      : key,
  );
}

/** A template's variable, a tokenizer's special token, or the word that stands for a key in an instruction. */
const PLACEHOLDER =
  /^["']?(?:Bearer )?(?:\{\{[\w. ]{1,80}\}\}|\$?\{[\w.]{1,80}\}|\$[A-Z_]{1,80}|<[|/]?[A-Za-z_]{1,30}\|?>|(?:YOUR_)?(?:API_KEY|TOKEN))["']?$/;

export const isPlaceholder = (value: string) => PLACEHOLDER.test(value);
