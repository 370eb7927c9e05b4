import type { Json } from '@/lib/domain/records';

const STEP = /(?<![a-z\d])(?:(?:global_?)?step|checkpoint|ckpt|iter)[-_=]?(\d{1,12})(k?)(?![a-z\d]|\.\d)/gi;

/** The training step in the first of these revisions or paths that names one: `step3000`, `run/checkpoint-500`. */
export function stepIn(...names: (Json | undefined)[]): number | undefined {
  for (const name of names) {
    const [, count, thousands] = (typeof name === 'string' && [...name.matchAll(STEP)].at(-1)) || [];
    if (count !== undefined) return Number(count) * (thousands ? 1000 : 1);
  }
}

/** What the checkpoints of one training run share of a name: `run/hf` for `run/checkpoint-500/hf`. */
export function withoutStep(name: string): string {
  const last = [...name.matchAll(STEP)].at(-1);
  if (!last) return name;
  const before = name.slice(0, last.index).replace(/[-_/\\@:.\s(]{1,3}$/, '');
  const after = name.slice(last.index + last[0].length).replace(/^\)/, '');
  return before ? before + after : after.replace(/^[-_/\\@:.\s]+/, '');
}
