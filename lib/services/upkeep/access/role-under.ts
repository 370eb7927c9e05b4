import { type AccessRule, ROLES, type Role } from '@/lib/domain/roles';
import { markOf, type Person } from './person';

export const isBlocked = (rules: readonly AccessRule[], { aliases, subject }: Person) =>
  rules.some(({ role, value }) => role === 'none' && (aliases.includes(value) || value.endsWith(markOf(subject))));

/** A block comes first, then the rule for the person's own address, then the most that their domain and groups give. */
export function roleUnder(rules: readonly AccessRule[], person: Person): Role | undefined {
  if (isBlocked(rules, person)) return undefined;
  const theirs = { address: [person.address], domain: [person.domain], group: person.groups };
  const matching = rules.filter(({ kind, value }) => theirs[kind].includes(value));
  const own = matching.filter(({ kind }) => kind === 'address');
  return ROLES.findLast((role) => (own.length > 0 ? own : matching).some((rule) => rule.role === role));
}
