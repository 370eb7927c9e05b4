/** An arm's statuses, in the order that a ranking sorts them by. */
export const STATUSES = ['leader', 'contender', 'undecided', 'untested', 'behind', 'out'] as const;
