import type { Json } from '@/lib/domain/records';

/** A configuration's leaves by dotted path, as JSON text. Lists are leaves, and null is the same as absent. */
export function flatten(value: Json | undefined, path = '', leaves = new Map<string, string>()): Map<string, string> {
  if (value === null || value === undefined) return leaves;
  if (typeof value !== 'object' || Array.isArray(value)) return leaves.set(path, JSON.stringify(value, sortedKeys));
  for (const [key, member] of Object.entries(value)) flatten(member, path ? `${path}.${key}` : key, leaves);
  return leaves;
}

function sortedKeys(_key: string, value: Json): Json {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The paths at which these flattened configurations do not all agree, sorted. */
export function differingPaths(configurations: readonly Map<string, string>[]): string[] {
  const paths = new Set(configurations.flatMap((leaves) => [...leaves.keys()]));
  return [...paths]
    .filter((path) => configurations.some((leaves) => leaves.get(path) !== configurations[0]!.get(path)))
    .sort();
}
