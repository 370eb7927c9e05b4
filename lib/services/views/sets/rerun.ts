/** A set as the argument that makes a framework run only its items. */
import { isProblem, Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import type { SavedSet } from '@/lib/domain/saved-set';

function refusal(format: string, item: string, cause: string): Problem {
  return new Problem('invalid', `The set cannot be written for ${format}: the item ${JSON.stringify(item)} ${cause}.`, {
    field: 'format',
  });
}

function cautions({ datasets }: SavedSet, framework: string): string[] {
  return datasets.flatMap((part) => [
    ...(part.framework === framework
      ? []
      : [`The ids of ${part.dataset} are not from ${framework}, which may number its items otherwise.`]),
    ...(part.unstable_ids
      ? [`The ids of ${part.dataset} were given after a shuffle, so run it again in the same order.`]
      : []),
  ]);
}

/**
 * `--samples`: the indexes of each task's documents. They must ascend, because the harness picks documents in the
 * dataset's order and then labels them in the order given.
 */
function harnessSamples(set: SavedSet) {
  const stray = set.members.find(({ item }) => !/^\d{1,15}$/.test(item));
  if (stray) throw refusal('lm-evaluation-harness', stray.item, "is not a document's index");
  const byTask = [...groupBy(set.members, ({ dataset, subset }) => subset ?? dataset)].map(([task, own]) => [
    task,
    [...new Set(own.map(({ item }) => Number(item)))].sort((a, b) => a - b),
  ]);
  const isGroup = set.members.some(({ subset }) => subset !== null);
  const whole = 'The harness runs the whole of any task that this does not name, such as the other tasks of a group.';
  return {
    text: `${JSON.stringify(Object.fromEntries(byTask))}\n`,
    notes: [...(isGroup ? [whole] : []), ...cautions(set, 'lm-evaluation-harness')],
  };
}

/** `--sample-id`: Inspect splits it at commas, trims each part, takes what precedes a colon for a task, and globs. */
function inspectSampleIds(set: SavedSet) {
  const ids = set.members.map(({ dataset, subset, item }) => {
    if (subset !== null) throw refusal('Inspect', item, 'is known by its subset, which --sample-id cannot name');
    // Samples that share an id were numbered on import. Inspect runs them all.
    const id = item.replace(/ \(#\d+\)$/, '');
    if (id.includes(',') || id !== id.trim()) throw refusal('Inspect', item, 'has a comma, or a space at one end');
    const literal = id.replace(/[*?[]/g, '[$&]');
    return set.datasets.length > 1 || id.includes(':') ? `${dataset}:${literal}` : literal;
  });
  return { text: `${[...new Set(ids)].join(',')}\n`, notes: cautions(set, 'inspect') };
}

export const RERUNS = { 'lm-eval': harnessSamples, inspect: inspectSampleIds };
export const RERUN_FORMATS = ['lm-eval', 'inspect'] as const;

/** The forms that can hold this set's ids, with what to know of each. */
export function rerunsOf(set: SavedSet) {
  return RERUN_FORMATS.flatMap((format) => {
    try {
      return { format, notes: RERUNS[format](set).notes };
    } catch (error) {
      if (isProblem(error)) return [];
      throw error;
    }
  });
}
