'use client';

import { useSelectedLayoutSegment } from 'next/navigation';
import type { ReactNode } from 'react';
import { usePeriodQuery } from '@/components/period/use-period-query';
import {
  compareHref,
  datasetsHref,
  gatesHref,
  goalsHref,
  importHref,
  metricsHref,
  overviewHref,
  sectionOf,
  setsHref,
  systemsHref,
  tasksHref,
} from '@/lib/view/links';
import { Logo } from './logo';

const PAGES = [
  ['Overview', overviewHref],
  ['Goals', goalsHref],
  ['Datasets', datasetsHref],
  ['Systems', systemsHref],
  ['Metrics', metricsHref],
  ['Tasks', tasksHref],
  ['Compare', compareHref],
  ['Sets', setsHref],
  ['Gates', gatesHref],
  ['Import', importHref],
] as const;

/** `children` sit at the far end of the bar. */
export function Nav({ banner, children }: { banner?: ReactNode; children: ReactNode }) {
  // Items are a tab of their dataset.
  const section = (useSelectedLayoutSegment() ?? '').replace(/^items?$/, 'datasets').replace(/^agreement$/, 'tasks');
  const period = usePeriodQuery();
  return (
    <header className="beam border-b border-line-strong print:mb-4 print:border-0 print:bg-none">
      <a href="#content" className="link absolute -top-20 left-2 z-50 bg-surface p-2 focus:top-1 print:hidden">
        Skip to the content
      </a>
      {banner}
      <div className="mx-auto flex max-w-[96rem] flex-wrap items-center gap-x-6 px-4 md:px-6 print:hidden">
        <a href={overviewHref(period)} className="flex h-12 items-center">
          <Logo />
        </a>
        <nav
          aria-label="Main"
          className="order-last grid w-full grid-cols-4 pb-3 sm:flex sm:pb-0 lg:order-none lg:w-auto"
        >
          {PAGES.map(([label, hrefOf]) => (
            <a
              key={label}
              href={hrefOf(period)}
              aria-current={sectionOf(hrefOf()) === section ? 'page' : undefined}
              className="relative rounded-md px-3 py-1.5 text-center font-medium text-muted hover:text-ink aria-[current]:text-ink max-sm:aria-[current]:bg-warn-soft sm:pb-3 lg:py-3.5"
            >
              {label}
            </a>
          ))}
        </nav>
        <div className="ml-auto flex items-center gap-2">{children}</div>
      </div>
    </header>
  );
}
