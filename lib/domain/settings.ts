import { OPERATIONAL, OPERATIONAL_AT_TOP, OWN_SECTION, SHOWN_TO_MODEL } from './operational-names';
import type { Json, JsonObject } from './records';
import { redactJson } from './redact';
import { snakeCase } from './secret-names';
import { REDACTED } from './secret-values';

/** Whether to drop the member at this path of names. */
type Unwanted = (path: string[], value: Json) => boolean;

const isEmpty = (value: Json) =>
  value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

function pruned(value: Json, unwanted: Unwanted, path: string[]): Json {
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map((member) => pruned(member, unwanted, path));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, given]) => {
      const at = [...path, key];
      const kept = unwanted(at, given) ? null : pruned(given, unwanted, at);
      return isEmpty(kept) ? [] : [[key, kept]];
    }),
  );
}

/** A setting that is empty is the same as one that is absent, so those go too. */
const without = (args: JsonObject, unwanted: Unwanted) => pruned(args, unwanted, []) as JsonObject;

const isCredential = (value: Json) =>
  value === REDACTED || (Array.isArray(value) && value.every((member) => member === REDACTED));

/** Credentials always go, as a new key makes no new arm. */
export const withoutSecrets = (args: JsonObject) => without(redactJson(args), (_, value) => isCredential(value));

function isOperational(path: string[], value: Json, ofEngine: boolean, own: RegExp | undefined): boolean {
  const sections = path.map(snakeCase);
  const name = sections.pop()!;
  if (sections.some((section) => SHOWN_TO_MODEL.test(section))) return false;
  // `output: { dir }` is `output_dir`.
  if (OPERATIONAL.test(name) || OPERATIONAL.test(`${sections.at(-1)}_${name}`)) return true;
  if (!sections.every((section) => OWN_SECTION.test(section))) return false;
  const isSection = OWN_SECTION.test(name) && typeof value === 'object';
  return own?.test(name) || (ofEngine && !isSection && OPERATIONAL_AT_TOP.test(name));
}

/** What may change a model's answers. `own` matches the names, in snake case, that one format adds to the list. */
export const withoutOperational = (args: JsonObject, own?: RegExp) =>
  without(withoutSecrets(args), (path, value) => isOperational(path, value, true, own));

/** The same for a task's or a tool's arguments, where a plain word such as `region` or `timeout` is part of the task. */
export const withoutOperationalOfTask = (args: JsonObject, own?: RegExp) =>
  without(withoutSecrets(args), (path, value) => isOperational(path, value, false, own));

/** How a comparison and a snapshot spell the places that a run's settings are taken from. */
const SOURCE_PREFIX = /^(?:dataset\.(?:settings|test)|snapshot|engine_args)\./;

/** Whether a name in the definitions means the setting at this path. It is the setting's own name, or a dotted path that ends in it. */
function means(name: string, path: string[]): boolean {
  const wanted = name.replace(SOURCE_PREFIX, '').replace(/^model_revision$/, 'revision');
  return `.${path.join('.')}`.endsWith(`.${wanted}`);
}

/** Without the settings that a project ignores. `onMatch` hears of each name that meant one. */
export function withoutIgnored(args: JsonObject, ignored: readonly string[], onMatch?: (name: string) => void) {
  return without(args, (path) => {
    const matching = ignored.filter((name) => means(name, path));
    for (const name of matching) onMatch?.(name);
    return matching.length > 0;
  });
}
