import { remembering } from './remembering';
import { isDoubtful, isSecret, namesPassword, type Secrecy, secrecyOf } from './secret-names';
import { isPlaceholder, isPlain, isRedacted, looksIssued, marked, REDACTED, replaceKnownKeys } from './secret-values';

/**
 * What a text is. In `prose` (a prompt, a rubric or a tag) and in a `name`, `key` and `token` are mostly just words.
 * Two names must stay two whatever is hidden in them, and two settings unless it is surely a credential.
 */
export type TextKind = 'message' | 'setting' | 'prose' | 'name';

/** Most text has none of these, and needs no closer look. */
const WORTH_A_LOOK =
  /[=:]|__|--|\/hook|hooks|bearer|sk[-_]|hf_|gsk_|gh[pousr]_|github_pat|xox|xai-|nvapi-|glpat-|AKIA|ASIA|AIza|eyJ|key|token|authorization/i;
/** A password that nobody escaped may hold a slash. A port is no password. */
const URL_LOGIN = /(:\/\/)(?!git@)([^\s/?#"']{1,2000}|[\w.-]{1,200}:(?!\d+[/?#])[^\s"'@,]{1,200})@/g;
const CURL_LOGIN = /( (?:-u|--user) ["']?[\w.@-]{1,200}:)([^\s"']+)/g;
const URL_CODE = /([?&]code=|api_?key%3D)([^\s&,"']+)/gi;
const WEBHOOK = /(hooks\.slack\.com\/services\/|\/bot\/v2\/hook\/|\/api\/webhooks\/)([\w/-]+)/g;
const SCHEME_AND_TOKEN = /\b(Bearer\s+(?=[\w.~+/=-]{1,200}[A-Z\d_-])|[Bb]earer\s+(?=[\w.~+/=-]{16}))([\w.~+/=-]{6,})/g;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?!\[redacted\])[^-]+/g;
const QUOTED_IN_ERROR =
  /\b((?:(?:api|access|secret) (?:key|token)|(?:invalid|expired) token)(?: provided| given| used| is)?(?::| (?=\S{0,200}\d)) ?['"]?)([\w.~+/=*-]{6,})/gi;
/** A header as Python prints a tuple. */
const NAME_AND_VALUE = /(\(b?["']([\w-]{1,80})["'], ?b?["'])[^"']+/g;
const ASSIGNMENT =
  /(?<![\w-])(-{0,2}[A-Za-z_][\w-]{0,80})(\\?["']?[ \t]{0,3}(?:=>|[=:])[ \t]{0,3}|[ ](?<=--[\w-]{1,80} ))/g;
const VALUE =
  /\{\{[\w. ]{1,80}\}\}|\\"[^"]*"|"(?:[^"\\]|\\.){0,10000}"|(?:\w{1,20}\(|b)?'[^']{0,10000}'|\{[^{}]{0,10000}\}|\[[^[\]]{0,10000}\]|(?:(?:Bearer|Basic|Token|Digest|(?:Api-?)?Key) +)?["']?[^\s,;&"'})]+/iy;
/** Keys that take turns are listed with commas, up to the next argument. */
const MORE_KEYS = /(?:,[\w.-]+(?![\w.=-])){0,1000}/y;
const SENTENCE = /(?!(?:[Bb]earer|[Bb]asic|[Tt]oken|[Dd]igest|[Kk]ey) )(?:[A-Z]?[a-z]{1,12}|[A-Z]{1,2}),? [A-Za-z]/y;
const LOOKS_RANDOM = /^(?=.*[\d_{]).{8}/s;
const COOKIES = /\b(cookie: ?)(?=[\w.-]{1,200}=)[^\r\n"']+/gi;
/** Some frameworks put their arguments in file names, with `__` for `=`. */
const IN_FILE_NAME = /((?:api_?key|secret|password|(?<![a-z]_)token|auth_token)__)([^\s,/]+)/gi;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** What stands in for a secret. A `doubtful` one may be something else, and a password that a person chose leaves no trace. */
export function standIn(secret: string, kind: TextKind, { doubtful = false, password = false } = {}): string {
  if (isRedacted(secret)) return secret;
  if (kind === 'message' || (password && !looksIssued(secret))) return REDACTED;
  return kind === 'name' || doubtful ? marked(secret) : REDACTED;
}

/** A login whose password must leave no trace is still told from another by its user. */
function loginStandIn(login: string, kind: TextKind): string {
  const [user = '', password] = login.split(/:(.*)/s);
  return standIn(looksIssued(password ?? '') ? login : user, kind, {
    doubtful: password === undefined && !looksIssued(user),
  });
}

/** Ids such as `key=a17`, `password:reset` and `?key=1042` are no secrets. */
function isPartOfName(name: string, secrecy: Secrecy, separator: string, value: string, inUrl: boolean): boolean {
  if (looksIssued(value)) return false;
  if (/^\s*:/.test(separator)) return !/[_-]/.test(name) || secrecy !== 'certain';
  const namesAnId = /^keys?$/.test(name) || (secrecy === 'possible' && !namesPassword(name));
  return namesAnId && (inUrl ? /^\d+$/.test(value) || isPlain(value) : isDoubtful('possible', name, value));
}

function redactAssignments(text: string, kind: TextKind): string {
  const secrecyOfName = remembering(secrecyOf);
  let out = '';
  let done = 0;
  for (const { 0: whole, 1: name = '', 2: separator = '', index } of text.matchAll(ASSIGNMENT)) {
    const secrecy = index < done ? null : secrecyOfName(name);
    const start = index + whole.length;
    const value = secrecy && matchAt(VALUE, text, start);
    if (!value || /^(true|false|none|null)$/i.test(value)) continue;
    const isLabel = /^\s*:/.test(separator) && !/[_-]/.test(name);
    if (isLabel && (secrecy === 'certain' ? matchAt(SENTENCE, text, start) : !LOOKS_RANDOM.test(value))) continue;
    const inUrl = /[?&]/.test(text.charAt(index - 1));
    if (!isSecret(secrecy, value, isLabel || (!inUrl && (kind === 'prose' || kind === 'name')))) continue;
    if (kind === 'name' && isPartOfName(name, secrecy, separator, value, inUrl)) continue;
    const opening = /^\\?["']/.exec(value)?.[0] ?? '';
    const quote = value.endsWith(opening) ? opening : '';
    const secret = value.slice(quote.length, value.length - quote.length);
    const traits = { doubtful: !inUrl && isDoubtful(secrecy, name, secret), password: namesPassword(name) };
    out += text.slice(done, start) + quote + standIn(secret, kind, traits) + quote;
    done = start + value.length;
    if (/keys?$/i.test(name) && separator === '=') done += matchAt(MORE_KEYS, text, done)!.length;
  }
  return out + text.slice(done);
}

/** One pass over `name=value` arguments, quoted JSON, headers, URLs, file names and the well-known shapes of keys. */
export function redactOnce(text: string, kind: TextKind): string {
  if (!WORTH_A_LOOK.test(text)) return text;
  const hide = (whole: string, opening: string, secret: string) =>
    isPlaceholder(secret) ? whole : opening + standIn(secret, kind);
  /** For patterns that ordinary names fit too, such as `?code=US` and `top-secret__v2`. */
  const hideUnlessWords: typeof hide = (whole, opening, secret) =>
    kind === 'name' && !/key/i.test(opening) && !looksIssued(secret) ? whole : hide(whole, opening, secret);
  const withoutLogins = text
    .replace(URL_LOGIN, (_, opening, login) => `${opening}${loginStandIn(login, kind)}@`)
    .replace(COOKIES, `$1${REDACTED}`)
    .replace(PRIVATE_KEY, `$1${REDACTED}`);
  const withoutNamed = redactAssignments(withoutLogins, kind)
    .replace(NAME_AND_VALUE, (whole, opening, name) => (secrecyOf(name) === 'certain' ? opening + REDACTED : whole))
    .replace(CURL_LOGIN, (_, opening, secret) => opening + standIn(secret, kind, { password: true }))
    .replace(URL_CODE, hideUnlessWords)
    .replace(WEBHOOK, hide)
    .replace(IN_FILE_NAME, hideUnlessWords)
    .replace(SCHEME_AND_TOKEN, hideUnlessWords);
  return replaceKnownKeys(withoutNamed, (key) => standIn(key, kind, { doubtful: true })).replace(
    QUOTED_IN_ERROR,
    (whole, opening, key) => (/^[A-Z]?[a-z]{1,10}\.?$/.test(key) ? whole : hide(whole, opening, key)),
  );
}
