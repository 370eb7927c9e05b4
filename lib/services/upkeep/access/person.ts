/** Who someone is, from the claims of an ID token and of the provider's userinfo. Providers fill them differently. */
import { hashOf } from './secret';

export interface Person {
  /** The provider's own, unchanging id. */
  subject: string;
  /** What their reviews and actions bear. Nobody can choose another person's. */
  name: string;
  /** Only if it is verified. */
  address: string | null;
  /** That address's, if the provider answers for it. */
  domain: string | null;
  groups: string[];
  /** They have more groups than the provider will send. */
  groups_left_out: boolean;
  /** Every address and user name that they go by, verified or not. These can shut them out, and never let them in. */
  aliases: string[];
}

/** What one set of claims states. A key is absent where the set is silent. */
export interface Stated {
  /** An address stays together with the word on it, so that one source cannot vouch for the other's. */
  mail?: { address: string; verified: boolean; managed: boolean };
  groups?: string[];
  groups_left_out?: true;
  email?: string;
  username?: string;
}

type Claims = Record<string, unknown>;

export const ADDRESS = /^[^\s@\p{C}]{1,64}@[^\s@\p{C}]{1,255}$/u;

/** Only A to Z: `toLowerCase` would turn the Kelvin sign into a k, and so one address into another. */
export const foldCase = (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

export const isGoogle = (issuer: URL) => issuer.hostname === 'accounts.google.com';

const textOf = (claim: unknown) => (typeof claim === 'string' && claim !== '' ? claim : undefined);

/** A name with dots is a claim of its own where there is one, and else a path, as Keycloak's `realm_access.roles`. */
function claimAt(claims: Claims, name: string): unknown {
  return claims[name] ?? name.split('.').reduce<unknown>((inner, key) => (inner as Claims | undefined)?.[key], claims);
}

export function statedIn(claims: Claims, { issuer, groupsClaim }: { issuer: URL; groupsClaim: string }): Stated {
  const email = textOf(claims.email);
  // Entra ID sends no email_verified. Its xms_edov says that the address's domain is one that the tenant has proved.
  const word = claims.email_verified ?? claims.xms_edov;
  const groups = claimAt(claims, groupsClaim);
  const stated: Stated = {
    mail:
      email && word != null
        ? {
            address: foldCase(email),
            verified: (word === true || word === 'true') && ADDRESS.test(email),
            // Anyone can open a private Google account under a work address, and keep it. Only a managed one has hd.
            managed: !isGoogle(issuer) || textOf(claims.hd) !== undefined,
          }
        : undefined,
    groups: groups == null ? undefined : [groups].flat().filter((group) => typeof group === 'string'),
    groups_left_out: groupsClaim in Object(claims._claim_names) || undefined,
    email,
    username: textOf(claims.preferred_username),
  };
  return Object.fromEntries(Object.entries(stated).filter(([, value]) => value !== undefined));
}

/** Ends the name of someone without a verified address. They can often edit the rest of it, but not this. */
export const markOf = (subject: string) => `(unverified, ${hashOf(subject).slice(0, 12)})`;

export function personOf(subject: string, { mail, groups, groups_left_out, email, username }: Stated): Person {
  const address = mail?.verified ? mail.address : null;
  const called = [...(username ?? email ?? 'someone').replace(/\p{C}/gu, '')].slice(0, 100).join('');
  return {
    subject,
    name: address ?? `${called} ${markOf(subject)}`,
    address,
    domain: address && mail!.managed ? address.split('@')[1]! : null,
    groups: groups ?? [],
    groups_left_out: !groups && groups_left_out === true,
    aliases: [...new Set([mail?.address, email, username].flatMap((alias) => (alias ? foldCase(alias) : [])))],
  };
}
