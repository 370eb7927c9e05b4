import type { ReactNode } from 'react';
import { PeriodControl } from '@/components/period/period-control';
import { SetChoice } from '@/components/sets/set-choice';
import { SetNotice } from '@/components/sets/set-progress';
import { ButtonLink } from '@/components/ui/button';
import { DownloadMenu } from '@/components/ui/download-menu';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { QuerySelect } from '@/components/ui/query-controls';
import { Section } from '@/components/ui/section';
import type { Period } from '@/lib/domain/periods';
import { hasChangedItems } from '@/lib/services/views/compare/export';
import type { Comparison } from '@/lib/services/views/compare/types';
import { compareHref, compareSystemsHref, datasetHref, type Query } from '@/lib/view/links';
import { shortNamesIn } from '@/lib/view/short-names';
import { Differences } from './differences';
import { Sides } from './sides';
import { Slices } from './slices';
import { SnapshotDiff } from './snapshot-diff';

interface Props {
  comparison: Comparison;
  query: Query;
  period: Period;
  /** Why this is not the comparison that the address asks for. */
  notices: string[];
  /** The saved sets that it can be narrowed to. */
  sets: string[];
  /** The items that changed. */
  children: ReactNode;
}

export function ComparisonView({ comparison, query, period, notices, sets, children }: Props) {
  const { a, b, dataset, datasets, metrics, not_comparable } = comparison;
  return (
    <>
      <PageHeader
        title={shortNamesIn([a, b])(`${a.label} and ${b.label}`)}
        parent={{ label: 'Compare', href: compareHref({ ...period.query, dataset }) }}
        marks={
          dataset !== null && (
            <a className="link px-1 wrap-anywhere" href={datasetHref(dataset, period.query)}>
              {dataset}
            </a>
          )
        }
        actions={
          <>
            {datasets.length > 1 && (
              <QuerySelect
                name="dataset"
                label="Dataset"
                value={dataset!}
                clears={['metric']}
                options={datasets.map((name) => ({ value: name, label: name }))}
              />
            )}
            <SetChoice sets={sets} chosen={comparison.set?.name} />
            {datasets.length > 1 && (
              <ButtonLink href={compareSystemsHref({ a: a.task_id, b: b.task_id })}>
                All {datasets.length} shared datasets
              </ButtonLink>
            )}
            <ButtonLink href={compareHref({ ...query, a: query.b, b: query.a, page: null })}>Swap A and B</ButtonLink>
            <DownloadMenu
              path={['compare']}
              query={query}
              table="the differences"
              quotes={hasChangedItems(comparison)}
            />
            {comparison.scope === 'arm' && <PeriodControl period={period} />}
          </>
        }
      />
      {notices.length > 0 && <Notice tone="warn">{notices.join(' ')}</Notice>}
      <SetNotice set={comparison.set} />
      <Sides comparison={comparison} />
      {!comparison.agreement && not_comparable.some((reason) => reason !== comparison.reasons[0]) && (
        <Notice tone="warn" title="Not comparable.">
          {not_comparable.join(' ')}
        </Notice>
      )}
      {metrics.some((row) => row.a.value !== null && row.b.value !== null) && (
        <Section
          title="Differences"
          note="Paired on shared items, unless marked unpaired. Each p is unadjusted, so among many metrics one can be small by luck."
        >
          <Differences comparison={comparison} query={query} />
        </Section>
      )}
      <Slices comparison={comparison} />
      <Section
        id="configuration"
        title="Configuration"
        note={comparison.snapshot_diff.length > 0 && 'Everything else that they recorded is the same.'}
      >
        <SnapshotDiff diff={comparison.snapshot_diff} query={query} />
      </Section>
      {children}
    </>
  );
}
