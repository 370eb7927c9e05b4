import { isPlaceholder, isPlain, looksIssued, replaceKnownKeys } from './secret-values';

/**
 * How surely a name marks a secret. A `likely` one, such as `key`, does as a setting but is a plain word in a prompt.
 * A `possible` one, such as `answer_key`, does unless its value is plain words.
 */
export type Secrecy = 'certain' | 'likely' | 'possible';

// These are tested on a name in lower case with underscores between its words.
const PASSWORD =
  /pass(word|wd|phrase|code)$|(^|_)(db|database|pg|postgres|mysql|mongo|redis|smtp|mail|email|ftp|ssh|ldap|proxy|admin|root|user|login|auth|basic|http|api|registry|docker)_?(pass|pwd?)$/;
const CERTAIN =
  /api_?keys?(_list)?$|(^|_)((access|secret|private|subscription|auth|licen[cs]e|app|client|account|master|signing|encryption|openai|anthropic|azure|hf)_?keys?(_id)?|(api|app|client|jwt)?secrets?(_id)?|authorization|(basic|proxy|http)_auth|cred(ential)?s|credential|cookies?|webhook(_url)?|lark_bot_url|connection_string|(access|auth|api|hf|refresh|session|bearer|github|gitlab|gh)_?token|(github|gitlab|gh|git|azure|devops|ado|databricks)_?pat|jwt|pfx)$/;
/** These stay secrets whatever follows them, as in `OPENAI_API_KEY_TEAM_A`, unless that only describes them. */
const QUALIFIED = /(^|_)(api_?key|(access|secret|private)_key|client_secret|(access|auth|api|hf|github)_token)_/;
const DESCRIBING =
  /_(name|env|envar|var|file|path|header|type|required|enabled|set|length|count|limit|budget|url|expiry|ttl)$/;
/** Which of several it is, or how it is written. */
const VARIANT =
  /(_(prod|production|live|dev|development|stage|staging|test|qa|ci|local|old|new|backup|primary|secondary|read|write|ro|rw|admin|us|eu|b64|base64|hash|json|value|v?\d+)){1,3}$|\d{1,3}$/;
const LIKELY =
  /^(keys?|auth|pwd|sig|signature|bearer|ak|sk|(extra_|default_|custom_|http_|request_)?headers?)$|(^|_)token$/;
const POSSIBLE = /._(keys?|signature|pwd?|auth)$|(^|_)pat$|^(pass|pw)$/;
/** As environment variables are written. */
const LIKELY_IN_CAPITALS = /[A-Z\d]_(KEY|PASS|PAT|PWD?)$|[A-Z]TOKEN$/;
const POSSIBLE_IN_CAPITALS = /(^|_)(KEY|TOKEN|SECRET|PASSWORD|PASS|PAT)_[A-Z]/;
/** A tokenizer's tokens and counts of tokens. */
const MODEL_TOKEN =
  /(^|_)(bos|eos|pad|padding|unk|sep|cls|mask|stop|start|end|eot|special|prefix|suffix|first|last|next|max|min|num|new|image|think|prompt|completion|total|input|output|per(_\w{1,30})?)_token$/;
const PROVIDER =
  /(^|_)(groq|deepseek|together|mistral|cohere|gemini|google|claude|openrouter|fireworks|xai|nvidia|aws|wandb|dashscope|moonshot|zhipu|replicate|perplexity|tavily|serper)_/;

export const snakeCase = (name: string) =>
  name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase();

/** A name's end says what it holds. */
const endingOf = (name: string) => snakeCase(name.slice(-200));

export function secrecyOf(name: string): Secrecy | null {
  const whole = endingOf(name);
  const words = whole.replace(VARIANT, '');
  if (PASSWORD.test(words) || CERTAIN.test(words) || (QUALIFIED.test(whole) && !DESCRIBING.test(whole)))
    return 'certain';
  if (MODEL_TOKEN.test(words)) return null;
  if (LIKELY_IN_CAPITALS.test(name) || LIKELY.test(whole.replace(/_\d+$/, ''))) return 'likely';
  const isPossible = LIKELY.test(words) || POSSIBLE.test(words) || POSSIBLE_IN_CAPITALS.test(name);
  return isPossible && !DESCRIBING.test(whole) ? 'possible' : null;
}

/** People choose these, so even a part of a hash would help to guess one. */
export const namesPassword = (name: string) => /pass|pwd?(_|$)/.test(endingOf(name));

/** Whether `value` is a secret under a name of this secrecy. `inProse` is for prompts and tags, as against settings. */
export function isSecret(secrecy: Secrecy | null, value: string, inProse: boolean): boolean {
  if (secrecy === null || isPlaceholder(value)) return false;
  return secrecy === 'certain' || (secrecy === 'likely' && !inProse) || !isPlain(value);
}

/** Whether what is hidden under this name may be no credential after all, but a setting that changes answers. */
export function isDoubtful(secrecy: Secrecy | null, name: string, value: string): boolean {
  if (secrecy === 'certain' || namesPassword(name) || PROVIDER.test(endingOf(name))) return false;
  if (secrecy === 'possible') return replaceKnownKeys(value, () => '') !== '';
  const isWords = isPlain(value) || (value.includes(' ') && !looksIssued(value));
  return isWords && /^(keys?|signature|.+_token)$/.test(name);
}
