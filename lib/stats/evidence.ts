/** Apart from the tests that use it, so that reading an answer's schema loads no distributions. */
export const EVIDENCE = ['paired', 'unpaired'] as const;
export type Evidence = (typeof EVIDENCE)[number];
