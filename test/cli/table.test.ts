import { expect, test } from 'vitest';
import { table } from '@/cli/table';

test('columns line up by the cells that a terminal gives each name', () => {
  expect(
    table([
      ['system', 'n'],
      ['通义千问', '1'],
      ['cafe\u0301', '2'],
      ['a\tb', '3'],
    ]),
  ).toEqual(['system    n', '通义千问  1', 'cafe\u0301      2', 'a\uFFFDb       3']);
});
