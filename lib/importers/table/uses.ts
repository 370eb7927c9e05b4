/** The columns that mean something of their own. */
export const ROLES = [
  'system',
  'dataset',
  'item',
  'task',
  'date',
  'repeat',
  'subset',
  'scoring',
  'question',
  'input',
  'expected',
  'output',
  'error',
] as const;
export type Role = (typeof ROLES)[number];

/** The uses that keep a column's own name, each with the prefix that asks for it in `--map`. */
export const PREFIXES = { metric: 'scores', tag: 'tags', setting: 'settings', ignored: 'ignore' } as const;

/**
 * How a column is read. A `setting` tells arms apart, and a `seed` repeats. `scores`, `tags` and `explanations` hold
 * objects, `turns` a conversation, `n` is a summary's item count, and `empty` has no value yet. A `verdict`
 * is a score in words. Each of the `systems` or `datasets` holds the results of the one that it is named after.
 */
export type ColumnUse =
  | Role
  | keyof typeof PREFIXES
  | 'seed'
  | 'explanation'
  | 'explanations'
  | 'turns'
  | 'scores'
  | 'tags'
  | 'n'
  | 'empty'
  | 'verdict'
  | 'systems'
  | 'datasets';

/** How the rows of a table with no ids become items. */
export interface Itemising {
  by: 'question' | 'row';
  /** A question that comes again is another attempt at one item, not another item. */
  hasRepeats?: boolean;
}

/** A column of verdicts in words. */
export interface Verdict {
  /** Those of the first rows. */
  words: string[];
  /** Undefined for a word that does not say. */
  scoreOf(word: string): number | undefined;
  /** The 0/1 metric that it gives, once every word is settled. */
  metric?: string;
}

export function isRole(name: string): name is Role {
  return (ROLES as readonly string[]).includes(name);
}

/** The left side of the `--map` flag that gives a column this use. Any other word makes it the metric of that name. */
export function mapTarget(use: string, name: string): string {
  return Object.hasOwn(PREFIXES, use) ? `${PREFIXES[use as keyof typeof PREFIXES]}.${name}` : use;
}
