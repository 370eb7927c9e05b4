import type { Group } from './ranking-types';
import type { Suite } from './suite-types';

/** A suite as the ranking that it is, for what shows any ranking. It has no dataset. */
export function asGroup({ systems, ...suite }: Suite): Group {
  return {
    ...{ dataset: '', separate_because: null, framework: null, revision: null, scoring: '', judge: null },
    ...{ ...suite, arms: systems, best_over_time: [], breakdown: null },
  };
}
