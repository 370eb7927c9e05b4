import type { JsonObject } from '@/lib/domain/records';
import { compact, member } from '../parsing/json';
import { fingerprint } from './settings';

/** The members whose names match, and the others. */
export function splitByName(section: JsonObject, names: RegExp): [matching: JsonObject, others: JsonObject] {
  const entries = Object.entries(section);
  return [
    Object.fromEntries(entries.filter(([name]) => names.test(name))),
    Object.fromEntries(entries.filter(([name]) => !names.test(name))),
  ];
}

export const namedBy = (section: JsonObject, names: RegExp) => splitByName(section, names)[0];
export const notNamedBy = (section: JsonObject, names: RegExp) => splitByName(section, names)[1];

/** Both sets of settings. Where a name is taken, the second's gets `prefix`, so that neither hides a difference. */
export function beside(settings: JsonObject, prefix: string, more: JsonObject): JsonObject {
  const renamed = Object.entries(more).map(([name, value]) => [
    Object.hasOwn(settings, name) ? `${prefix}_${name}` : name,
    value,
  ]);
  return { ...settings, ...Object.fromEntries(renamed) };
}

/** The settings of a dataset from those of its parts, by name: what all share, and a fingerprint of what they do not. */
export function acrossParts(parts: [name: string, settings: JsonObject][]): JsonObject {
  const names = new Set(parts.flatMap(([, settings]) => Object.keys(settings)));
  const merged = [...names].map((name) => {
    const values = parts.map(([part, settings]) => [part, member(settings, name) ?? null] as const);
    const same = new Set(values.map(([, value]) => JSON.stringify(value))).size === 1;
    return [name, same ? values[0]![1] : fingerprint(Object.fromEntries(values))];
  });
  return compact(Object.fromEntries(merged));
}
