import type { Json } from '@/lib/domain/records';

const STEP = /(?<![a-z\d])(?:(?:global_?)?step|checkpoint|ckpt|iter)[-_=]?(\d{1,12})(k?)(?![a-z\d]|\.\d)/gi;

/** The training step in the first of these revisions or paths that names one: `step3000`, `run/checkpoint-500`. */
export function stepIn(...names: (Json | undefined)[]): number | undefined {
  for (const name of names) {
    const [, count, thousands] = (typeof name === 'string' && [...name.matchAll(STEP)].at(-1)) || [];
    if (count !== undefined) return Number(count) * (thousands ? 1000 : 1);
  }
}
