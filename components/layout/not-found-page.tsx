'use client';

import { useSelectedLayoutSegment } from 'next/navigation';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { datasetsHref, gatesHref, goalsHref, metricsHref, overviewHref, tasksHref } from '@/lib/view/links';

const LISTS = new Map([
  ['metrics', { noun: 'metric', hrefOf: metricsHref }],
  ['goals', { noun: 'goal', hrefOf: goalsHref }],
  ['datasets', { noun: 'dataset', hrefOf: datasetsHref }],
  ['tasks', { noun: 'task', hrefOf: tasksHref }],
  ['gates', { noun: 'gate', hrefOf: gatesHref }],
]);

export function NotFoundPage() {
  const section = useSelectedLayoutSegment() ?? '';
  const { noun, hrefOf = overviewHref } = LISTS.get(section) ?? {};
  return (
    <>
      <PageHeader title={`No such ${noun ?? 'page'}`}>
        {noun
          ? `This store has no ${noun} of that name. It may not be imported yet, or it was removed.`
          : 'Nothing is at this address.'}{' '}
        Search, at the top of the page, finds any goal, dataset, metric or task by a part of its name.
      </PageHeader>
      <p>
        <ButtonLink href={hrefOf()}>{noun ? `See all ${section}` : 'Go to the overview'}</ButtonLink>
      </p>
    </>
  );
}
