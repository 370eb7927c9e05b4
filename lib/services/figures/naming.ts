/** A task's system as the project names it, and what keeps apart the recorded names that share one. */
import { matchPattern, type Systems, systemNamed } from '@/lib/domain/systems';
import { stepIn, withoutStep } from '@/lib/importers/recording/step';

export function nameColumns(systems: Systems, recorded: string) {
  const system = systemNamed(systems, recorded);
  return { system, recorded_system: system === recorded ? null : recorded };
}

const NUMBER = /\d+/g;
const numbersIn = (name: string): string[] => withoutStep(name).match(NUMBER) ?? [];
const shapeOf = (name: string) => withoutStep(name).replace(NUMBER, '0');

/** The numbers in which a name differs from those that are otherwise the same, as two dates or two epochs do. */
function tellingNumbers(recorded: string, listed: readonly string[]): string {
  const alike = listed.filter((name) => shapeOf(name) === shapeOf(recorded)).map(numbersIn);
  return numbersIn(recorded)
    .filter((number, at) => alike.some((numbers) => numbers[at] !== number))
    .join('-');
}

/** Nobody has said that the names which a `*` takes are one model. */
function takenByPattern(recorded: string, patterns: readonly string[]): string {
  const taken = patterns.map((pattern) => matchPattern(pattern, recorded)).find(Boolean) ?? [];
  const isStep = (part: string) => /^\d+k?$/.test(part) && stepIn(`step${part}`) === stepIn(recorded);
  return taken
    .map((part) => (isStep(part) ? '' : withoutStep(part).replace(/^[-_/.]|[-_/.]$/g, '')))
    .filter(Boolean)
    .join(' ');
}

/** What the recorded name said, and the short one no longer does. These keep checkpoints and versions apart. */
export function statedInName(systems: Systems, recorded: string): { step?: number; version?: string } {
  const id = systemNamed(systems, recorded);
  const { matches = [] } = systems.get(id) ?? {};
  if (matches.length === 0) return {};
  const listed = [id, ...matches.filter((pattern) => !pattern.includes('*'))];
  const version = listed.includes(recorded) ? tellingNumbers(recorded, listed) : takenByPattern(recorded, matches);
  return { step: stepIn(recorded), version: version || undefined };
}
