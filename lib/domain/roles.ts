/** Each may do what those before it may. `review` adds marks and notes to reading, and nothing else. */
export const ROLES = ['read', 'review', 'write'] as const;
export type Role = (typeof ROLES)[number];

export const allows = (role: Role | undefined, needed: Role) => ROLES.indexOf(role!) >= ROLES.indexOf(needed);

/** Lets in one address, a domain's addresses or a group. The role `none` shuts one person out. */
export interface AccessRule {
  kind: 'address' | 'domain' | 'group';
  value: string;
  role: Role | 'none';
}
