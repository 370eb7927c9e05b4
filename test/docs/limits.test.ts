import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/domain/limits';

const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 };

test('the table in docs/team.md states every limit, in order', () => {
  const [, section] = /## Limits\n([^#]+)/.exec(readFileSync('docs/team.md', 'utf8'));
  const stated = [...section.matchAll(/\| ([\d,]+) ?(KiB|MiB|GiB)? \|$/gm)].map(
    ([, number, unit]) => Number(number.replaceAll(',', '')) * (UNITS[unit] ?? 1),
  );
  expect(stated).toEqual(Object.values(LIMITS));
});
