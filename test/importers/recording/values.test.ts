import { expect, test } from 'vitest';
import { answerSettings } from '@/lib/importers/recording/settings';
import { parseTime } from '@/lib/importers/recording/time';

test('the zone applies only to a time that states no offset', () => {
  expect(parseTime('2026-10-02 00:30:00', 'Asia/Shanghai')).toBe(Date.UTC(2026, 9, 1, 16, 30));
  expect(parseTime('2026-10-01T16:30:00.123456Z', 'Asia/Shanghai')).toBe(Date.UTC(2026, 9, 1, 16, 30, 0, 123));
  expect(parseTime('20261002_003000', 'Asia/Shanghai', 'yyyyMMdd_HHmmss')).toBe(Date.UTC(2026, 9, 1, 16, 30));
  expect(['', '16:30', '2026-13-01', null].map((text) => parseTime(text, 'UTC'))).toEqual([null, null, null, null]);
});

test('settings keep what changes answers, and drop engine options and secrets at any depth', () => {
  const kept = { temperature: 0, max_tokens: 9, tokenizer: 't', load_in_4bit: true };
  const dropped = { apiKey: 'k', token: 'k', batch_size: 8, base_url: 'u', extra_body: { 'X-Api-Key': 'k' }, seed: 1 };
  expect(answerSettings({ ...kept, ...dropped })).toEqual(kept);
  expect(answerSettings({ options: { a: 1, b: 2 } })).toEqual(answerSettings({ options: { b: 2, a: 1 } }));
  expect(answerSettings({ options: { a: 1 } })).not.toEqual(answerSettings({ options: { a: 2 } }));
});
