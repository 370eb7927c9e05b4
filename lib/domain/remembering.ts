/** Computes once for each name. */
export function remembering<Result>(compute: (name: string) => Result): (name: string) => Result {
  const known = new Map<string, Result>();
  return (name) => (known.has(name) ? known : known.set(name, compute(name))).get(name)!;
}
