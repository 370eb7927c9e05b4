import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareHref, datasetHref, decodeParam, metricHref } from '@/lib/view/links';

it('writes addresses that a person can read', () => {
  expect(metricHref('evalscope.pass@1:strict', { period: '7d', tz: 'Asia/Shanghai', to: undefined })).toBe(
    '/metrics/evalscope.pass@1:strict?period=7d&tz=Asia/Shanghai',
  );
  expect(compareHref({ a: 'a b', b: 'c&d' })).toBe('/compare?a=a+b&b=c%26d');
});

it('brings any name back from a path and from a query', () => {
  const awkward = fc.constantFrom('.', '..', '~.', '~~..', 'org/set', '50%', '%2F', 'a+b c', '答案', '?#', '__proto__');
  fc.assert(
    fc.property(fc.oneof(awkward, fc.string({ unit: 'grapheme', minLength: 1 })), (name) => {
      const url = new URL(datasetHref(name, { metric: name }), 'http://localhost');
      expect(url.pathname.split('/').map(decodeParam)).toEqual(['', 'datasets', name]);
      expect(url.searchParams.get('metric')).toBe(name);
    }),
    { seed: 5, numRuns: 300 },
  );
});
