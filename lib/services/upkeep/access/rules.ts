/** Who may sign in by name, and as what. */
import type { Db, Reader, Writer } from '@/db/executor';
import {
  changeSignIn,
  eraseAccessRule,
  eraseSignIn,
  readAccessRules,
  readSignIns,
  writeAccessRule,
} from '@/db/queries/sign-ins';
import { Problem } from '@/lib/domain/errors';
import { name } from '@/lib/domain/names';
import type { AccessRule } from '@/lib/domain/roles';
import { validate } from '@/lib/domain/validate';
import { ADDRESS, foldCase, type Person } from './person';
import { roleUnder } from './role-under';

type Who = Omit<AccessRule, 'role'>;

const MARKS = { address: '', domain: '@', group: 'group:' };
const DOMAIN = /^[\p{L}\p{N}_-]+(\.[\p{L}\p{N}_-]+)*$/u;

const written = ({ kind, value }: Who) => MARKS[kind] + value;

function parseWho(text: string): Who {
  const who = validate(name, text.trim(), 'The address, domain or group');
  if (who.startsWith(MARKS.group)) return { kind: 'group', value: who.slice(MARKS.group.length) };
  if (who.startsWith(MARKS.domain)) return { kind: 'domain', value: foldCase(who.slice(MARKS.domain.length)) };
  return { kind: 'address', value: foldCase(who) };
}

/** A rule that could never match anyone is a slip, which would otherwise show only when someone is turned away. */
function requireSound({ kind, value, role }: AccessRule): void {
  if (role === 'none' && kind !== 'address')
    throw new Problem('invalid', 'Only one person can be blocked. To shut out a domain or a group, remove its rule.');
  const isAddress = ADDRESS.test(value) && !/[*,;<>]/.test(value);
  if ({ address: isAddress || role === 'none', domain: DOMAIN.test(value), group: value !== '' }[kind]) return;
  throw new Problem(
    'invalid',
    `${JSON.stringify(written({ kind, value }))} is not one address (name@example.com), domain (@example.com) or group (group:NAME). There are no wildcards.`,
  );
}

/** Holds every sign-in to the rules as they now stand, and returns how many that ends. */
async function applyRules(tx: Writer): Promise<number> {
  const rules = await readAccessRules(tx);
  let ended = 0;
  for (const { hash, person, role: before } of await readSignIns(tx, Date.now())) {
    const role = roleUnder(rules, JSON.parse(person));
    if (!role) {
      await eraseSignIn(tx, hash);
      ended += 1;
    } else if (role !== before) await changeSignIn(tx, hash, { role });
  }
  return ended;
}

export async function setRule(db: Db, who: string, role: AccessRule['role']) {
  const rule = { ...parseWho(who), role };
  requireSound(rule);
  return db.write(async (tx) => {
    await writeAccessRule(tx, rule);
    return { who: written(rule), role, sign_ins_ended: await applyRules(tx) };
  });
}

export async function removeRule(db: Db, text: string) {
  const who = parseWho(text);
  return db.write(async (tx) => {
    if (await eraseAccessRule(tx, who)) return { who: written(who), sign_ins_ended: await applyRules(tx) };
    throw new Problem(
      'not_found',
      `There is no rule for ${written(who)}. To shut out one person of a domain or a group, use "steelyard access block".`,
    );
  });
}

export async function listAccess(db: Reader) {
  const rules = (await readAccessRules(db)).map((rule) => ({ who: written(rule), role: rule.role }));
  const signed_in = (await readSignIns(db, Date.now())).map(({ person, role, confirmed_at }) => {
    const { name, groups }: Person = JSON.parse(person);
    return { name, role, groups, confirmed_at: new Date(confirmed_at).toISOString() };
  });
  return { rules, signed_in };
}
