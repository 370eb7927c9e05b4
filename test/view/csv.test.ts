import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvRows } from '@/lib/view/csv';

test('rows are written as Papa Parse writes them, with formulae escaped', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1é😀 ,;"\'\r\n\t=+-@\uFEFF'), maxLength: 5 });
  const cell = fc.oneof(text, text, fc.double(), fc.jsonValue({ maxDepth: 1 }), fc.constant(undefined));
  const flat = (own) => (typeof own === 'object' && own !== null ? JSON.stringify(own) : own);
  fc.assert(
    fc.property(fc.array(fc.array(cell, { minLength: 1 }), { minLength: 1 }), (rows) => {
      const written = Papa.unparse(
        rows.map((row) => row.map(flat)),
        { escapeFormulae: /^[=+\-@\t\r]/ },
      );
      expect(csvRows(rows)).toBe(`${written}\r\n`);
    }),
    { seed: 21, numRuns: 300 },
  );
});
