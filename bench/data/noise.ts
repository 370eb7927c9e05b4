/** Runs in which nothing is to be found: whether a sample fails has nothing to do with its slices or its answer. */
import type { Random } from '@/lib/demo/random';
import type { Sample } from '@/lib/domain/records';

const CLASSES = ['A', 'B', 'C', 'D'];
const OPENINGS = ['After some thought I would say', 'The evidence that is given points to', 'My best guess here is'];

type Attempt = Pick<Sample, 'scores' | 'output' | 'expected'>;

function choosing(rate: number, random: Random): Attempt {
  const expected = random.pick(CLASSES);
  const output = random.chance(rate) ? expected : random.pick(CLASSES.filter((name) => name !== expected));
  return { expected, output, scores: { accuracy: Number(output === expected) } };
}

/** Each makes the attempts at one item. */
export const NOISES: Record<string, (random: Random) => Attempt[]> = {
  'four choices, 60% right': (random) => [choosing(0.6, random)],
  'four choices, 97% right': (random) => [choosing(0.97, random)],
  'three stock replies': (random) => [
    { output: `${random.pick(OPENINGS)} ${random.integer(1, 999)}`, scores: { accuracy: Number(random.chance(0.5)) } },
  ],
  'three repeats of easy and hard items': (random) => {
    const rate = random.chance(0.8) ? 0.95 : 0.1;
    return [0, 1, 2].map(() => ({ scores: { accuracy: Number(random.chance(rate)) } }));
  },
  'skewed graded scores': (random) => [{ scores: { f1: 1 - random.next() ** 6 } }],
};

/** The items are in 8 subsets, and have three tags of 2, 5 and 20 values. */
export function noiseSamples(noise: string, items: number, random: Random): Sample[] {
  return Array.from({ length: items }, (_, at) => {
    const tags = Object.fromEntries([2, 5, 20].map((size) => [`of_${size}`, `v${random.integer(1, size)}`]));
    const item = { item: String(at), subset: `part${random.integer(1, 8)}`, tags };
    return NOISES[noise]!(random).map((attempt, repeat) => ({ ...item, repeat, ...attempt }));
  }).flat();
}
