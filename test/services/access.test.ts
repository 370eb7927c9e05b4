import { expect, test } from 'vitest';
import { authenticate, endSession, startSession, tokenOfSession } from '@/lib/services/upkeep/access/sessions';
import { createFirstToken, createToken, listTokens, revokeToken } from '@/lib/services/upkeep/access/tokens';
import { testStore } from '../support/store';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const codeOf = (attempt) => attempt.catch((error) => error.code);

test('the first token is made once, also by callers at the same moment and after it is revoked', async () => {
  const db = await testStore();
  const made = (await Promise.all([1, 2, 3].map(() => createFirstToken(db)))).filter(Boolean);
  expect(made).toMatchObject([{ role: 'write' }]);
  await revokeToken(db, made[0].id);
  expect(await createFirstToken(db)).toBeNull();
});

test('a token is revoked by its id, its name or itself, but never by a name that two share', async () => {
  const db = await testStore();
  const [a, b, c] = [
    await createToken(db, 'ci', 'write'),
    await createToken(db, 'ci', 'read'),
    await createToken(db, '看板', 'read'),
  ];
  await expect(revokeToken(db, 'ci')).rejects.toThrow(a.id);
  await expect(revokeToken(db, 'nobody')).rejects.toMatchObject({ code: 'not_found' });
  expect((await listTokens(db)).map((token) => token.revoked_at)).toEqual([null, null, null]);

  await revokeToken(db, a.id);
  expect((await authenticate(db, b.token, 'x')).role).toBe('read');
  await revokeToken(db, 'ci');
  await revokeToken(db, c.token);
  for (const { token } of [a, b, c]) expect(await codeOf(authenticate(db, token, 'x'))).toBe('unauthorized');
});

test('a session ends on sign-out, after thirty days, and with its token', async () => {
  const db = await testStore();
  const { id, token } = await createToken(db, 'reader', 'read');
  const [laptop, phone] = [await startSession(db, token, 'x'), await startSession(db, token, 'x')];
  await endSession(db, laptop);
  expect(await tokenOfSession(db, laptop)).toBeUndefined();
  expect(await tokenOfSession(db, phone, Date.now() + 29 * DAY)).toMatchObject({ role: 'read' });
  expect(await tokenOfSession(db, phone, Date.now() + 31 * DAY)).toBeUndefined();
  await revokeToken(db, id);
  expect(await tokenOfSession(db, phone)).toBeUndefined();
});

test('an address gets ten failures in five minutes, and a right token passes all the while', async () => {
  const db = await testStore();
  const { token } = await createToken(db, 'reader', 'read');
  const codes = await Promise.all(Array.from({ length: 15 }, () => codeOf(authenticate(db, 'wrong', 'proxy'))));
  expect(codes.filter((code) => code === 'unauthorized')).toHaveLength(10);
  expect(codes.filter((code) => code === 'too_many_requests')).toHaveLength(5);
  expect((await authenticate(db, token, 'proxy')).role).toBe('read');
  expect(await codeOf(authenticate(db, 'wrong', 'elsewhere'))).toBe('unauthorized');
  expect(await codeOf(authenticate(db, 'wrong', 'proxy', Date.now() + 6 * MINUTE))).toBe('unauthorized');
});
