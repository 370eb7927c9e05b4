import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classifyScores, packScores, packVector, unpackVector } from '@/lib/packing/vector';

const missing = fc.constant(Number.NaN);
const edges = fc.constantFrom(0, 1, 254, 255, 256, 65_534, 65_535, 65_536, -1, 0.5, 2 ** 32, 2 ** 32 + 1);
const any = fc.double({ noDefaultInfinity: true }).map((value) => value + 0);
const rare = fc.oneof({ arbitrary: missing, weight: 30 }, edges);
const vectors = fc.oneof(
  ...[fc.nat(1), fc.nat(300), fc.nat(65_535), edges, any].map((score) => fc.array(fc.oneof(score, score, missing))),
  fc.array(fc.nat(1), { maxLength: 1100, size: 'max' }),
  fc.array(rare, { minLength: 40, maxLength: 80 }),
);

test.each([packVector, packScores])('scores come back exactly, whichever form they pack into: %#', (pack) => {
  const classify = (score) => (Number.isNaN(score) ? 2 : Number(score > 0.5));
  const property = fc.property(vectors, (scores) => {
    const packed = pack(Float64Array.from(scores));
    expect([...unpackVector(packed)]).toEqual(scores);
    expect([...classifyScores(packed, classify)]).toEqual(scores.map(classify));
  });
  fc.assert(property, { seed: 5, numRuns: 1500 });
});

// Stores hold these bytes, so every later version must read them. The frozen store has no two-byte vector.
test.each([
  ['one byte', '00 03000000 01 ff fe', [1, Number.NaN, 254]],
  ['doubles', '01 01000000 000000000000e03f', [0.5]],
  ['sparse', '02 02000000 01000000 000000000000e03f', [Number.NaN, 0.5]],
  ['two bytes', '03 03000000 ff00 ffff 3412', [255, Number.NaN, 0x1234]],
])('the stored form "%s" stays readable', (_, hex, scores) => {
  expect([...unpackVector(Buffer.from(hex.replaceAll(' ', ''), 'hex'))]).toEqual(scores);
});
