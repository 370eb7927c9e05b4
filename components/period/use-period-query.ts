import { useMemo } from 'react';
import { useAddress } from '@/components/address/use-address';
import type { PeriodQuery } from '@/lib/domain/periods';
import { PERIOD_KEYS } from '@/lib/view/links';

/** The period in the address, for links. It keeps its identity while other parameters change. */
export function usePeriodQuery(): PeriodQuery {
  const [{ period, from, to, tz }] = useAddress(PERIOD_KEYS);
  return useMemo(
    () => Object.fromEntries(Object.entries({ period, from, to, tz }).filter(([, value]) => value)),
    [period, from, to, tz],
  );
}
