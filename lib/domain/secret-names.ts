/**
 * How surely a name marks a secret. A `likely` one, such as `key`, does as a setting but is a plain word in a prompt.
 * A `possible` one, such as `groq_key` or `answer_key`, does unless its value is plain words.
 */
export type Secrecy = 'certain' | 'likely' | 'possible';

// These are tested on a name in lower case with underscores between its words.
const CERTAIN =
  /(^|_)(api_?keys?(_list)?|(access|secret|private|subscription|auth|licen[cs]e|app|client|account|master|signing|openai|anthropic|azure|hf)_?keys?(_id)?|(api|app|client)?secrets?(_id)?|pass(word|wd|phrase|code)|authorization|credentials?|cookies?|webhook(_url)?|lark_bot_url|connection_string|(access|auth|api|hf|refresh|session)_?token|jwt|pfx)$/;
const LIKELY =
  /^(keys?|auth|pwd|sig|signature|bearer|ak|sk|(extra_|default_|custom_|http_|request_)?headers?)$|(^|_)token$/;
const POSSIBLE = /._(keys?|signature)$|^pat$/;
/** A tokenizer's tokens and counts of tokens. */
const MODEL_TOKEN =
  /(^|_)(bos|eos|pad|padding|unk|sep|cls|mask|stop|start|end|eot|special|prefix|suffix|first|last|next|max|min|num|new|image|think|prompt|completion|total|input|output|per(_\w+)?)_token$/;

export const snakeCase = (name: string) =>
  name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase();

export function secrecyOf(name: string): Secrecy | null {
  const words = snakeCase(name).replace(/_\d+$/, '');
  if (CERTAIN.test(words)) return 'certain';
  if (/[A-Z]_KEY$/.test(name) || (LIKELY.test(words) && !MODEL_TOKEN.test(words))) return 'likely';
  return POSSIBLE.test(words) ? 'possible' : null;
}

const PLAIN_WORD = /^(?:(?:[A-Z]?[a-z]{1,14}){1,3}\d?|\w{0,3})$/;
const SCHEME = /^(?:bearer|basic|token) ./i;

/** Such as a field's name, an answer or a line of code. No issued key looks like this. */
function isPlain(value: string): boolean {
  if (value.length > 200 || SCHEME.test(value)) return false;
  return value.split(/[\s_.,()[\]{}"'@]+/).every((word) => PLAIN_WORD.test(word));
}

/** A template's variable or a tokenizer's special token. */
const PLACEHOLDER = /^["']?(?:\{\{[\w. ]{1,80}\}\}|\$?\{[\w.]{1,80}\}|<[|/]?[a-z_]{1,30}\|?>)["']?$/;

/** Whether `value` is a secret under a name of this secrecy. `inProse` is for prompts and tags, as against settings. */
export function isSecret(secrecy: Secrecy | null, value: string, inProse: boolean): boolean {
  if (secrecy === null || PLACEHOLDER.test(value)) return false;
  return secrecy === 'certain' || (secrecy === 'likely' && !inProse) || !isPlain(value);
}
