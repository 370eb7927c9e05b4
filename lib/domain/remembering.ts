/** Computes once for each name. */
export function remembering<Name extends string, Result>(compute: (name: Name) => Result): (name: Name) => Result {
  const known = new Map<string, Result>();
  return (name) => known.get(name) ?? (known.has(name) ? known : known.set(name, compute(name))).get(name)!;
}
