import type { PeriodQuery } from '@/lib/domain/periods';
import { type Query, taskHref } from '@/lib/view/links';

/** Where the reader is in a report, and the addresses that lead on from there. */
export interface Place {
  query: Record<string, string | undefined>;
  period: PeriodQuery;
  /** This view, with these changes. */
  here(changes: Query): string;
  /** The Samples tab, with this filter. */
  samples(filter: Query): string;
}

export function placeIn(id: string, query: Place['query'], period: PeriodQuery): Place {
  return {
    query,
    period,
    here: (changes) => taskHref(id, { ...query, ...changes }),
    samples: (filter) => taskHref(id, { tab: 'samples', ...filter, ...period }),
  };
}
