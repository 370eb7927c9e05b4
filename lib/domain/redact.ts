import { hash } from 'node:crypto';
import { Problem } from './errors';
import { LIMITS } from './limits';
import type { Json, JsonObject, RunRecord, Sample, TaskRecord, Turn } from './records';
import { remembering } from './remembering';
import { isDoubtful, isSecret, type Secrecy, secrecyOf } from './secret-names';
import { REDACTED } from './secret-values';
import { redactOnce, standIn, type TextKind } from './secrets-in-text';

const URL_OR_HOME = /https?:\/\/[^\s,"']+|((?:\/home|\/Users|[A-Z]:\\Users)[/\\][^/\\\s,"']+)/g;

/** One replacement can complete another pattern, so this goes on until redacting again would change nothing. */
function settled(text: string, kind: TextKind, shortenHome?: (home: string) => string, passesLeft = 10): string {
  const redacted = redactOnce(text, kind);
  const next = shortenHome ? redacted.replace(URL_OR_HOME, (url, home) => (home ? shortenHome(home) : url)) : redacted;
  if (next === text) return text;
  return passesLeft > 0 ? settled(next, kind, shortenHome, passesLeft - 1) : REDACTED;
}

/** For messages, logs and file names. */
export const redactText = (text: string) => settled(text, 'message');

/** Stack traces also give away user names. */
export const redactError = (text: string) => settled(text, 'message', () => '~');

/** For the name of a system, dataset, item, subset, metric or tag. */
export const redactName = (text: string) => settled(text, 'name');

/** Two people's checkpoints may have one path below their homes, so each home keeps a mark of its own. */
const redactSetting = (text: string) => settled(text, 'setting', (home) => `~${hash('sha256', home).slice(0, 6)}`);

const redactProse = (text: string) => settled(text, 'prose');

const PROSE_KEY = /^(?:prompt|rubric|tags)$/;
/** These headers switch a provider's features on, and so change answers. */
const FEATURE_HEADER = /-(?:beta|version)$/i;

/** The name that a value stands under. */
interface Holder {
  name: string;
  secrecy: Secrecy | null;
}

const holderOf = (name: string): Holder => ({ name, secrecy: secrecyOf(name) });

/** In a command line, a list of pairs or `{name, value}`, a value stands beside its name. */
function holderBeside(name: Json | undefined): Holder | null {
  const holder = typeof name === 'string' && /^[\w-]+$/.test(name) ? holderOf(name) : null;
  return holder?.secrecy === 'certain' ? holder : null;
}

function redactHeld(value: string, { name, secrecy }: Holder, inProse: boolean): string {
  if (value !== '' && isSecret(secrecy, value, inProse))
    return standIn(value, 'setting', { doubtful: isDoubtful(secrecy, name, value) });
  return inProse ? redactProse(value) : redactSetting(value);
}

function redactValue(value: Json | undefined, holder: Holder, inProse: boolean, depth: number): unknown {
  if (depth > LIMITS.nesting)
    throw new Problem('too_large', `The configuration is nested deeper than the limit of ${LIMITS.nesting} levels.`);
  if (typeof value === 'string') return redactHeld(value, holder, inProse);
  if (typeof value === 'number') {
    if (isSecret(holder.secrecy, String(value), inProse)) return redactHeld(String(value), holder, inProse);
    return Number.isFinite(value) ? value : null;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value))
    return value.map((member, at) => redactValue(member, holderBeside(value[at - 1]) ?? holder, inProse, depth + 1));
  const holdsSecrets = holder.secrecy === 'certain' || holder.secrecy === 'likely';
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => {
      const inherits = holdsSecrets && !(holder.secrecy === 'likely' && FEATURE_HEADER.test(name));
      const beside = name === 'value' ? holderBeside(value.name ?? value.key) : null;
      const own: Holder = inherits ? { name, secrecy: 'certain' } : (beside ?? holderOf(name));
      return [redactName(name), redactValue(member, own, inProse || PROSE_KEY.test(name), depth + 1)];
    }),
  );
}

/** Redacts at any depth. Under a secret's name, or `headers`, every value goes and only the names stay. */
export function redactJson<Value extends Json | undefined>(value: Value): Value {
  return redactValue(value, { name: '', secrecy: null }, false, 0) as Value;
}

/** Redacts those of these fields that hold a name, and adds none that is absent. */
function withNames<Value extends object>(value: Value, ...fields: (keyof Value)[]): Value {
  const named = fields.flatMap((field) =>
    typeof value[field] === 'string' ? [[field, redactName(value[field])]] : [],
  );
  return { ...value, ...Object.fromEntries(named) };
}

function redactRun(run: RunRecord): RunRecord {
  return {
    ...withNames(run, 'dataset', 'primary_metric', 'cluster'),
    revision: redactJson(run.revision),
    settings: redactJson(run.settings),
    test: redactJson(run.test),
    subsets: run.subsets?.map((subset) => withNames(subset, 'name', 'parent')),
    reported: run.reported?.map((value) => withNames(value, 'metric', 'subset')),
  };
}

export function redactRecord(record: TaskRecord): TaskRecord {
  return {
    ...withNames(record, 'system', 'framework', 'scoring'),
    snapshot: redactJson(record.snapshot as JsonObject | undefined),
    runs: record.runs.map(redactRun),
    metrics: record.metrics?.map((metric) => withNames(metric, 'id', 'name', 'framework', 'variant', 'description')),
    judges: record.judges?.map((judge) => ({
      ...judge,
      model: redactJson(judge.model),
      rubric: judge.rubric && redactProse(judge.rubric),
      metrics: judge.metrics.map(redactName),
      datasets: judge.datasets?.map(redactName),
    })),
    notes: record.notes?.map(redactError),
  };
}

function redactTurn(turn: Turn): Turn {
  if (!Array.isArray(turn.content)) return turn;
  const content = turn.content.map((part) =>
    part.type === 'error' ? { ...part, text: redactError(part.text) } : part,
  );
  return { ...turn, content };
}

/** Makes a function that redacts a sample's names, error and tags. It judges once each name that samples repeat. */
export function sampleRedactor(): (sample: Sample) => Sample {
  const safeName = remembering(redactName);
  const holder = remembering(holderOf);
  function withSafeKeys<Value>(byName: Record<string, Value>): Record<string, Value> {
    for (const name in byName) {
      if (safeName(name) !== name)
        return Object.fromEntries(Object.entries(byName).map(([key, value]) => [safeName(key), value]));
    }
    return byName;
  }
  function redactTags(tags: Record<string, string>): Record<string, string> {
    let redacted = tags;
    for (const tag in tags) {
      const value = redactHeld(tags[tag]!, holder(tag), true);
      if (value !== tags[tag]) redacted = { ...redacted, [tag]: value };
    }
    return withSafeKeys(redacted);
  }
  return (sample) => {
    const item = redactName(sample.item);
    const scores = withSafeKeys(sample.scores);
    const tags = sample.tags && redactTags(sample.tags);
    const isPlain = !sample.subset && !sample.error && !sample.turns && !sample.explanations;
    if (isPlain && item === sample.item && scores === sample.scores && tags === sample.tags) return sample;
    const redacted = { ...sample, item, scores };
    if (sample.subset) redacted.subset = safeName(sample.subset);
    if (sample.error) redacted.error = redactError(sample.error);
    if (sample.turns) redacted.turns = sample.turns.map(redactTurn);
    if (sample.explanations) redacted.explanations = withSafeKeys(sample.explanations);
    if (tags) redacted.tags = tags;
    return redacted;
  };
}
