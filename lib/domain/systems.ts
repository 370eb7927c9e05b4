/** Which recorded names a system stands for. In a pattern, `*` is any text. */
import type { Definitions, SystemDefinition } from './definitions';

export type Systems = Definitions['systems'];

/** The definitions that stored rows follow, so that no view has to apply them. */
export interface RunRules {
  /** Settings that make no difference. */
  ignored: readonly string[];
  systems: Systems;
}

export const isSameRules = (a: RunRules, b: RunRules) =>
  JSON.stringify([a.ignored, ...a.systems]) === JSON.stringify([b.ignored, ...b.systems]);

/** What each `*` took from the name; null where it does not match. */
export function matchPattern(pattern: string, name: string): string[] | null {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return pattern === name ? [] : null;
  if (!name.startsWith(first)) return null;
  const taken: string[] = [];
  let from = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, from);
    if (at < 0) return null;
    taken.push(name.slice(from, at));
    from = at + piece.length;
  }
  const end = name.length - last.length;
  return end >= from && name.endsWith(last) ? [...taken, name.slice(from, end)] : null;
}

/** A system stands for its own name too. */
export function standsFor(id: string, { matches = [] }: SystemDefinition, name: string): boolean {
  return id === name || matches.some((pattern) => matchPattern(pattern, name));
}

/** The name that a recorded name is shown under. */
export function systemNamed(systems: Systems, name: string): string {
  if (systems.has(name)) return name;
  for (const [id, system] of systems) if (standsFor(id, system, name)) return id;
  return name;
}

export const familyOf = (systems: Systems, system: string) => systems.get(system)?.family ?? null;

export const membersOf = (systems: Systems, family: string) =>
  [...systems.keys()].filter((id) => familyOf(systems, id) === family);

export const familiesIn = (systems: Systems) =>
  [...new Set([...systems.values()].flatMap(({ family }) => family ?? []))].sort();

/** A name that both patterns match, if there can be one. */
function sharedName(a: string, b: string): string | undefined {
  if (!a.includes('*')) return matchPattern(b, a) ? a : undefined;
  const pieces = [a.split('*'), b.split('*')];
  const longer = (at: number) => pieces.map((own) => own.at(at)!).sort((x, y) => y.length - x.length)[0]!;
  const joint = [longer(0), ...pieces.flatMap((own) => own.slice(1, -1)), longer(-1)].join('*');
  return [a, b, joint].find((name) => matchPattern(a, name) && matchPattern(b, name));
}

/** A name that another system stands for too. Names not yet recorded count, so that no import can make one ambiguous. */
export function clashOf(systems: Systems, id: string): { name: string; other: string } | undefined {
  const own = systems.get(id)!;
  for (const [other, system] of systems) {
    if (other === id) continue;
    if (standsFor(other, system, id)) return { name: id, other };
    if (standsFor(id, own, other)) return { name: other, other };
    for (const pattern of own.matches ?? []) {
      for (const theirs of system.matches ?? []) {
        const name = sharedName(pattern, theirs);
        if (name !== undefined) return { name, other };
      }
    }
  }
}
