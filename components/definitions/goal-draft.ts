/** A goal as its form holds it, and back. The server validates, so a form and `apply` refuse the same things. */
import { type FixedSettings, UNSET } from '@/lib/domain/decision/settings-param';
import type { GoalDefinition, WeighedDefinition } from '@/lib/domain/definitions';
import { COST, LATENCY } from '@/lib/domain/metric-id';
import { readLimit } from './limit-input';

const WEIGHED_BY_DEFAULT = [COST, LATENCY];

export interface WeighedDraft {
  metric: string;
  stat: string;
  limit: string;
}

export interface PairDraft {
  name: string;
  value: string;
}

export interface GoalDraft {
  title: string;
  datasets: string[];
  decides: string;
  weighs: WeighedDraft[];
  strategy: string;
  margin: string;
  baseline: string;
  tie_break: string[];
  min_items: string;
  min_coverage: string;
  settings: PairDraft[];
  combine: string;
  weights: PairDraft[];
}

export const textOf = (value: string | number | undefined) => String(value ?? '');
export const stated = (text: string) => text.trim() || undefined;
export const statedNumber = (text: string) => (stated(text) === undefined ? undefined : Number(text));

const pairsOf = (given: FixedSettings = {}) =>
  Object.entries(given).map(([name, value]) => ({ name, value: String(value ?? UNSET) }));

/** A value that was not edited keeps its type. */
function recordOf<Value>(rows: PairDraft[], original: Record<string, Value> = {}, read: (text: string) => Value) {
  const kept = new Map(Object.entries(original));
  const entries = rows
    .filter(({ name }) => stated(name))
    .map(({ name, value }) =>
      kept.has(name) && String(kept.get(name) ?? UNSET) === value
        ? [name, kept.get(name)]
        : [name.trim(), read(value.trim())],
    );
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, Value>) : undefined;
}

export function toDraft(goal: Partial<GoalDefinition>): GoalDraft {
  const weighs = new Map([
    ...WEIGHED_BY_DEFAULT.map((metric) => [metric, true] as const),
    ...Object.entries(goal.weighs ?? {}),
  ]);
  return {
    title: textOf(goal.title),
    datasets: goal.datasets ?? [''],
    decides: textOf(goal.decides),
    weighs: [...weighs].flatMap(([metric, axis]) => {
      const terms = typeof axis === 'object' ? axis : null;
      return axis === false ? [] : { metric, stat: textOf(terms?.stat), limit: textOf(terms?.limit) };
    }),
    strategy: textOf(goal.strategy),
    margin: textOf(goal.margin),
    baseline: textOf(goal.baseline),
    tie_break: goal.tie_break ?? [],
    min_items: textOf(goal.min_items),
    min_coverage: textOf(goal.min_coverage),
    settings: pairsOf(goal.settings),
    combine: textOf(goal.combine),
    weights: pairsOf(goal.weights),
  };
}

function weighsOf(rows: WeighedDraft[]): GoalDefinition['weighs'] {
  const weighs = new Map<string, boolean | WeighedDefinition>(WEIGHED_BY_DEFAULT.map((metric) => [metric, false]));
  for (const { metric, stat, limit } of rows.filter((row) => stated(row.metric))) {
    if (stated(stat) || stated(limit)) {
      const bound = stated(limit) ? readLimit(limit) : undefined;
      weighs.set(metric, { stat: stated(stat) as WeighedDefinition['stat'], limit: bound });
    } else if (WEIGHED_BY_DEFAULT.includes(metric)) weighs.delete(metric);
    else weighs.set(metric, true);
  }
  return weighs.size > 0 ? Object.fromEntries(weighs) : undefined;
}

/** Whatever `original` holds beyond the form's fields is kept. */
export function fromDraft(draft: GoalDraft, original: Partial<GoalDefinition>): GoalDefinition {
  const { datasets = [], decides, baseline, tie_break = [], weighs = {} } = original;
  const given = new Set([...datasets, decides, baseline, ...tie_break, ...Object.keys(weighs)]);
  // A space at either end of a typed name is a slip, but a name that came with one is the store's own.
  const nameOf = (text: string) => (given.has(text) ? text : text.trim());
  const filled = (names: string[]) => names.filter(stated).map(nameOf);
  const tieBreak = filled(draft.tie_break);
  // An empty list turns the tie-break off, where no list leaves the default.
  const turnedOff = original.tie_break?.length === 0;
  return {
    ...original,
    title: stated(draft.title),
    datasets: filled(draft.datasets),
    decides: nameOf(draft.decides),
    weighs: weighsOf(draft.weighs.map((row) => ({ ...row, metric: nameOf(row.metric) }))),
    strategy: stated(draft.strategy) as GoalDefinition['strategy'],
    margin: statedNumber(draft.margin),
    baseline: stated(draft.baseline) && nameOf(draft.baseline),
    tie_break: tieBreak.length > 0 || turnedOff ? tieBreak : undefined,
    min_items: statedNumber(draft.min_items),
    min_coverage: statedNumber(draft.min_coverage),
    settings: recordOf<FixedSettings[string]>(draft.settings, original.settings, (text) => text),
    combine: draft.combine ? 'mean' : undefined,
    weights: draft.combine ? recordOf(draft.weights, original.weights, Number) : undefined,
  };
}
