import type { ReactNode } from 'react';
import { NothingMatches } from '@/components/ui/empty';
import type { Period } from '@/lib/domain/periods';
import { hereHref, type Query } from '@/lib/view/links';

/** Offers all time where a period may be what hides the results; over all time it shows `children`. */
export function NothingInPeriod({ period, query, children }: { period: Period; query: Query; children: ReactNode }) {
  if (period.from === null && period.to === null) return children;
  const allTime = hereHref({ ...query, period: null, from: null, to: null });
  return <NothingMatches title="Nothing was run in this period" action="Show all time" reset={allTime} />;
}
