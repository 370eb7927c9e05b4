/** The value at `key`, which is made and stored first if there is none. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined || map.has(key)) return known!;
  return map.set(key, make()).get(key)!;
}

export function addTo<Key>(counts: Map<Key, number>, key: Key, count = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

/** The sum, or null unless every count is known. */
export function sumOf(counts: (number | null | undefined)[]): number | null {
  return counts.length > 0 && counts.every((count) => typeof count === 'number')
    ? counts.reduce((sum, count) => sum + count, 0)
    : null;
}
