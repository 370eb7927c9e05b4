'use client';

import { lazy, Suspense, useMemo } from 'react';
import { useAddress } from '@/components/address/use-address';
import { CompareBar } from '@/components/compare/compare-bar';
import { usePeriodQuery } from '@/components/period/use-period-query';
import { DataTable } from '@/components/table/data-table';
import { useSelection } from '@/components/table/selection';
import { DownloadLink } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import type { Group, RankingRow } from '@/lib/services/views/goals/types';
import { apiHref, type Query } from '@/lib/view/links';
import { rankingColumns } from './ranking-columns';

const ArmDetails = lazy(() => import('./arm-details'));

const labelOf = (arm: RankingRow) => arm.label;

interface Props {
  group: Group;
  zone: string;
  /** The group holds only its first arms. */
  partial: boolean;
  /** The route that gives this ranking. */
  source: { path: string[]; query: Query };
}

export function Ranking({ group, zone, partial, source }: Props) {
  const [{ arm: openLabel }, change] = useAddress(['arm'], 'view');
  const [listing] = useAddress(['q', 'status', 'sort']);
  const download = (format: string) => apiHref(source.path, { ...source.query, ...listing, format });
  const pair = useSelection(group.arms, labelOf, 2);
  const period = usePeriodQuery();
  const columns = useMemo(
    () => rankingColumns(group, period, (arm) => change({ arm: arm.label })),
    [group, period, change],
  );
  const compareQuery = {
    dataset: group.dataset,
    scope: 'arm',
    metric: group.metric.id,
    set: source.query.set,
    ...period,
  };
  const armOf = (label: string | null) => group.arms.find((arm) => arm.label === label);
  const open = armOf(openLabel);
  return (
    <>
      <DataTable
        label="Arms"
        data={group.arms}
        columns={columns}
        partial={partial}
        getRowId={labelOf}
        rowClassName={(arm) => (arm.label === group.recommended ? 'bg-good-soft' : undefined)}
        selection={pair}
        toolbar={
          <>
            {group.arms.length > 1 && (
              <span className="pr-2 text-muted max-sm:hidden">Select two rows to compare them</span>
            )}
            <DownloadLink href={download('csv')}>CSV</DownloadLink>
            <DownloadLink href={download('md')}>Markdown</DownloadLink>
            <DownloadLink href={download('html')}>HTML</DownloadLink>
          </>
        }
      />
      <CompareBar
        chosen={pair.chosen.flatMap(({ label }) => armOf(label) ?? [])}
        query={compareQuery}
        onClear={pair.clear}
      />
      <Dialog title={openLabel} open={open !== undefined} onClose={() => change({ arm: null })}>
        <Suspense fallback={<div className="h-96" />}>
          {open && <ArmDetails arm={open} group={group} zone={zone} compareQuery={compareQuery} />}
        </Suspense>
      </Dialog>
    </>
  );
}
