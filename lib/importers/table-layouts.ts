/** What a table's rows are, or what its columns of numbers are. */
export const LAYOUTS = ['samples', 'summary', 'column-per-system', 'column-per-dataset'] as const;
export type Layout = (typeof LAYOUTS)[number];
