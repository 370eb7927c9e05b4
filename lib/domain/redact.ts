import { hash } from 'node:crypto';
import { Problem } from './errors';
import { LIMITS } from './limits';
import type { Json, JsonObject, Sample, TaskRecord } from './records';
import { isSecret, type Secrecy, secrecyOf } from './secret-names';

// Redacting twice must change nothing, or an export would import with another digest.
export const REDACTED = '[redacted]';

/** Most text has none of these, and needs no closer look. */
const WORTH_A_LOOK =
  /[=:]|__|--|\/hook|hooks|bearer|sk[-_]|hf_|gsk_|gh[pousr]_|github_pat|xox|xai-|nvapi-|AKIA|ASIA|AIza|eyJ|key|token|authorization/i;
/** A password that nobody escaped may hold a slash. A port is no password. */
const URL_LOGIN = /(:\/\/)(?:[^\s/?#"']{1,2000}|[\w.-]{1,200}:(?!\d+[/?#])[^\s"'@,]{1,200})@/g;
const CURL_LOGIN = /( (?:-u|--user) ["']?[\w.@-]{1,200}:)[^\s"']+/g;
const URL_CODE = /([?&]code=|api_?key%3D)[^\s&,"']+/gi;
const WEBHOOK = /(hooks\.slack\.com\/services\/|\/bot\/v2\/hook\/|\/api\/webhooks\/)[\w/-]+/g;
const SCHEME_AND_TOKEN = /\b(Bearer\s+)(?=[\w.~+/=-]{1,200}[A-Z\d_-])[\w.~+/=-]{6,}|\b([Bb]earer\s+)[\w.~+/=-]{16,}/g;
const KNOWN_KEY =
  /\b(?:sk-(?!learn)[\w-]{12,}|(?:hf|gsk|gh[pousr]|sk_live)_[A-Za-z0-9]{20,}|github_pat_\w{20,}|(?:xox[abprs]|xai|nvapi)-[\w-]{20,}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{10,2000}\.[\w-]{10,}\.[\w-]+)/g;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?!\[redacted\])[^-]+/g;
const QUOTED_IN_ERROR =
  /\b((?:(?:api|access|secret) (?:key|token)|(?:invalid|expired) token)(?: provided| given| used| is)?(?::| (?=\S{0,200}\d)) ?['"]?)([\w.~+/=*-]{6,})/gi;
/** A header as Python prints a tuple. */
const NAME_AND_VALUE = /(\(b?["']([\w-]{1,80})["'], ?b?["'])[^"']+/g;
const ASSIGNMENT =
  /(?<![\w-])(-{0,2}[A-Za-z_][\w-]{0,80})(\\?["']?[ \t]{0,3}(?:=>|[=:])[ \t]{0,3}|[ ](?<=--[\w-]{1,80} ))/g;
const VALUE =
  /\[redacted\]|\{\{[\w. ]{1,80}\}\}|\\"[^"]*"|"(?:[^"\\]|\\.){0,10000}"|(?:\w{1,20}\(|b)?'[^']{0,10000}'|\{[^{}]{0,10000}\}|\[[^[\]]{0,10000}\]|(?:(?:Bearer|Basic|Token|Digest|(?:Api-?)?Key) +)?["']?[^\s,;&"'})]+/iy;
/** Keys that take turns are listed with commas, up to the next argument. */
const MORE_KEYS = /(?:,[\w.-]+(?![\w.=-])){0,1000}/y;
const SENTENCE = /(?!(?:[Bb]earer|[Bb]asic|[Tt]oken|[Dd]igest|[Kk]ey) )(?:[A-Z]?[a-z]{1,12}|[A-Z]{1,2}),? [A-Za-z]/y;
const LOOKS_RANDOM = /^(?=.*[\d_{]).{8}/s;
const COOKIES = /\b(cookie: ?)(?=[\w.-]{1,200}=)[^\r\n"']+/gi;
/** Some frameworks put their arguments in file names, with `__` for `=`. */
const IN_FILE_NAME = /((?:api_?key|secret|password|(?<![a-z]_)token|auth_token)__)[^\s,/]+/gi;
const URL_OR_HOME = /https?:\/\/[^\s,"']+|((?:\/home|\/Users|[A-Z]:\\Users)[/\\][^/\\\s,"']+)/g;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

function redactAssignments(text: string, inProse: boolean): string {
  let out = '';
  let done = 0;
  for (const { 0: whole, 1: name = '', 2: separator = '', index } of text.matchAll(ASSIGNMENT)) {
    const secrecy = index < done ? null : secrecyOf(name);
    const start = index + whole.length;
    const value = secrecy && matchAt(VALUE, text, start);
    if (!value || /^(true|false|none|null)$/i.test(value)) continue;
    const isLabel = /^\s*:/.test(separator) && !/[_-]/.test(name);
    if (isLabel && (secrecy === 'certain' ? matchAt(SENTENCE, text, start) : !LOOKS_RANDOM.test(value))) continue;
    if (!isSecret(secrecy, value, inProse || isLabel)) continue;
    const quote = /^\\?["']/.exec(value)?.[0] ?? '';
    out += text.slice(done, start) + (value.endsWith(quote) ? quote + REDACTED + quote : REDACTED);
    done = start + value.length;
    if (/keys?$/i.test(name) && separator === '=') done += matchAt(MORE_KEYS, text, done)!.length;
  }
  return out + text.slice(done);
}

function redactOnce(text: string, inProse = false): string {
  if (!WORTH_A_LOOK.test(text)) return text;
  const withoutLogins = text
    .replace(URL_LOGIN, `$1${REDACTED}@`)
    .replace(COOKIES, `$1${REDACTED}`)
    .replace(PRIVATE_KEY, `$1${REDACTED}`);
  return redactAssignments(withoutLogins, inProse)
    .replace(NAME_AND_VALUE, (whole, opening, name) => (secrecyOf(name) === 'certain' ? opening + REDACTED : whole))
    .replace(CURL_LOGIN, `$1${REDACTED}`)
    .replace(URL_CODE, `$1${REDACTED}`)
    .replace(WEBHOOK, `$1${REDACTED}`)
    .replace(IN_FILE_NAME, `$1${REDACTED}`)
    .replace(SCHEME_AND_TOKEN, `$1$2${REDACTED}`)
    .replace(KNOWN_KEY, REDACTED)
    .replace(QUOTED_IN_ERROR, (whole, opening, key) =>
      /^[A-Z]?[a-z]{1,10}\.?$/.test(key) ? whole : opening + REDACTED,
    );
}

/** One replacement can complete another pattern, so this goes on until nothing changes. */
function settled(text: string, redact: (text: string) => string, passesLeft = 10): string {
  const next = redact(text);
  if (next === text) return text;
  return passesLeft > 0 ? settled(next, redact, passesLeft - 1) : REDACTED;
}

const replaceHomes = (text: string, shorten: (home: string) => string) =>
  text.replace(URL_OR_HOME, (url, home) => (home ? shorten(home) : url));

/** Redacts `name=value` arguments, quoted JSON, headers, URLs, file names and the well-known shapes of keys. */
export function redactText(text: string): string {
  return settled(text, redactOnce);
}

/** Stack traces also give away user names. */
export function redactError(text: string): string {
  return settled(text, (current) => replaceHomes(redactOnce(current), () => '~'));
}

/** Two people's checkpoints may have one path below their homes, so each home keeps a mark of its own. */
function redactSetting(text: string): string {
  return settled(text, (current) =>
    replaceHomes(redactOnce(current), (home) => `~${hash('sha256', home).slice(0, 6)}`),
  );
}

/** In a prompt, a rubric or a tag, `key` and `token` are mostly just words. */
function redactProse(text: string): string {
  return settled(text, (current) => redactOnce(current, true));
}

const PROSE_KEY = /^(?:prompt|rubric|tags)$/;

/** In a command line, a list of pairs or `{name, value}`, a value stands beside its name. */
const secrecyBeside = (name: Json | undefined) =>
  typeof name === 'string' && /^[\w-]+$/.test(name) && secrecyOf(name) === 'certain' ? 'certain' : null;

function redactValue(value: Json | undefined, secrecy: Secrecy | null, inProse: boolean, depth: number): unknown {
  if (depth > LIMITS.nesting)
    throw new Problem('too_large', `The configuration is nested deeper than the limit of ${LIMITS.nesting} levels.`);
  if (typeof value === 'string') {
    if (value !== '' && isSecret(secrecy, value, inProse)) return REDACTED;
    return inProse ? redactProse(value) : redactSetting(value);
  }
  if (typeof value === 'number')
    return isSecret(secrecy, String(value), inProse) ? REDACTED : Number.isFinite(value) ? value : null;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value))
    return value.map((member, at) => redactValue(member, secrecyBeside(value[at - 1]) ?? secrecy, inProse, depth + 1));
  const inherited = secrecy === 'certain' || secrecy === 'likely' ? 'certain' : null;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => {
      const own = inherited ?? (name === 'value' ? secrecyBeside(value.name ?? value.key) : secrecyOf(name));
      return [redactText(name), redactValue(member, own, inProse || PROSE_KEY.test(name), depth + 1)];
    }),
  );
}

/** Redacts at any depth. Under a secret's name, or `headers`, every value goes and only the names stay. */
export function redactJson<Value extends Json | undefined>(value: Value): Value {
  return redactValue(value, null, false, 0) as Value;
}

export function redactRecord(record: TaskRecord): TaskRecord {
  return {
    ...record,
    system: redactText(record.system),
    scoring: record.scoring && redactText(record.scoring),
    snapshot: redactJson(record.snapshot as JsonObject | undefined),
    runs: record.runs.map((run) => ({
      ...run,
      revision: redactJson(run.revision),
      settings: redactJson(run.settings),
    })),
    judges: record.judges?.map((judge) => ({
      ...judge,
      model: redactJson(judge.model),
      rubric: judge.rubric && redactProse(judge.rubric),
    })),
    notes: record.notes?.map(redactError),
  };
}

/** Makes a function that redacts a sample's error and tags. It judges each tag's name once, as samples repeat them. */
export function sampleRedactor(): (sample: Sample) => Sample {
  const secrecies = new Map<string, Secrecy | null>();
  return (sample) => {
    let redacted = sample.error ? { ...sample, error: redactError(sample.error) } : sample;
    for (const tag in sample.tags) {
      if (!secrecies.has(tag)) secrecies.set(tag, secrecyOf(tag));
      const given = sample.tags[tag]!;
      const value = isSecret(secrecies.get(tag)!, given, true) ? REDACTED : redactProse(given);
      if (value !== given) redacted = { ...redacted, tags: { ...redacted.tags, [tag]: value } };
    }
    return redacted;
  };
}
