import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineOf } from '@/lib/packing/chunk';

const unit = fc.oneof(fc.constantFrom(...'a "\\\n\u007f\u2028字😀'), fc.nat(0xffff).map(String.fromCharCode));
const text = fc.string({ unit, maxLength: 6 });
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }), fc.constant(undefined));

test('a line, on which digests rest, is spelled as JSON.stringify spells it', () => {
  const samples = fc.record({ item: text, subset: text, repeat: fc.nat(), input: value, output: value, error: text });
  const property = fc.property(samples, text, text, (sample, tag, question) => {
    const { item, subset, repeat, input, output, error } = sample;
    const tags = { [`b${tag}`]: error, a: tag };
    const pairs = Object.entries(tags).reverse();
    const line = [item, subset || null, repeat, input, null, output, error || null, pairs];
    expect(lineOf({ ...sample, tags, question, scores: {} })).toBe(
      JSON.stringify(question ? [...line, { question }] : line),
    );
  });
  fc.assert(property, { seed: 21, numRuns: 2000 });
});
