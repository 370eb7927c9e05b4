/** What particular providers send, which one on loopback cannot stand in for. */
import { expect, test } from 'vitest';
import { providerSettingsOf } from '@/cli/sign-in-options';
import { personOf, statedIn } from '@/lib/services/upkeep/access/person';
import { listAccess, removeRule, setRule } from '@/lib/services/upkeep/access/rules';
import { testStore } from '../support/store';

const personAt = (issuer, claims, groupsClaim = 'groups') =>
  personOf('subject', statedIn(claims, { issuer: new URL(issuer), groupsClaim }));

test("a private Google account under a work address is not of that address's domain", () => {
  const claims = { email: 'a@lab.example', email_verified: true };
  const google = 'https://accounts.google.com';
  expect(personAt(google, claims)).toMatchObject({ address: 'a@lab.example', domain: null });
  expect(personAt(google, { ...claims, hd: 'lab.example' })).toMatchObject({ domain: 'lab.example' });
});

test('groups that Entra ID leaves out are told from having none', () => {
  expect(personAt('https://id.test', { _claim_names: { groups: 'src1' } }).groups_left_out).toBe(true);
  expect(personAt('https://id.test', {}).groups_left_out).toBe(false);
});

test('a claim may have dots in its own name', () => {
  const name = 'https://lab.example/groups';
  expect(personAt('https://id.test', { [name]: ['/evals', 7] }, name).groups).toEqual(['/evals']);
});

test.each([
  ['http://id.test', 'must be an https://'],
  ['https://user:word@id.test', 'must be an https://'],
  ['id.test', 'must be an https://'],
  ['https://login.microsoftonline.com/common/v2.0', 'your own tenant'],
])('the issuer %s is refused', (oidcIssuer, message) => {
  const publicUrl = new URL('https://steelyard.test');
  expect(() => providerSettingsOf({ oidcIssuer, oidcClient: 'a', publicUrl })).toThrow(message);
});

test('a rule that could match nobody is refused, as is removing one that is not there', async () => {
  const db = await testStore();
  for (const who of ['lab.example', '*@lab.example', '@*.lab.example', '@', 'group:', 'a@x.example,b@x.example', ' '])
    await expect(setRule(db, who, 'read'), who).rejects.toMatchObject({ code: 'invalid' });
  await expect(setRule(db, '@lab.example', 'none')).rejects.toThrow('Only one person');
  await expect(removeRule(db, 'a@lab.example')).rejects.toThrow('access block');
  expect((await listAccess(db)).rules).toEqual([]);
});
