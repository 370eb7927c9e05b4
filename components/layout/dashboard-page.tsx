import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { isProblem, type Problem } from '@/lib/domain/errors';
import { type Period, resolvePeriod } from '@/lib/domain/periods';
import { requireRole } from '@/lib/http/viewer-header';
import { decodeParam, hereHref, nameInSegment, PERIOD_KEYS, type SearchParams, singleValues } from '@/lib/view/links';

interface NextPageProps<Param extends string> {
  params: Promise<Record<Param, string>>;
  searchParams: Promise<SearchParams>;
}

export interface PageContext<Param extends string = never> {
  /** The path's dynamic segments, decoded. */
  params: Record<Param, string>;
  query: Record<string, string | undefined>;
  period: Period;
}

function ProblemPage({ problem, query }: { problem: Problem; query: PageContext['query'] }) {
  const { field } = problem.place;
  const inPeriod = PERIOD_KEYS.some((key) => key === field);
  const dropped: readonly string[] = inPeriod ? PERIOD_KEYS : field && query[field] ? [field] : Object.keys(query);
  const rest = Object.fromEntries(Object.entries(query).filter(([key]) => !dropped.includes(key)));
  return (
    <>
      <PageHeader title={inPeriod ? 'That period cannot be read' : 'This page cannot be shown'} />
      <Notice tone="bad">{problem.message}</Notice>
      {dropped.length > 0 && (
        <p>
          <ButtonLink href={hereHref(rest)}>{inPeriod ? 'Show all time' : 'Reset the view'}</ButtonLink>
        </p>
      )}
    </>
  );
}

/** A page of the dashboard. A problem thrown by `render` becomes a 404, or a page that says what to change. */
export function dashboardPage<Param extends string = never>(
  render: (context: PageContext<Param>) => Promise<ReactNode>,
) {
  return async function Page(props: NextPageProps<Param>) {
    const query = singleValues(await props.searchParams);
    const segments = Object.entries<string>(await props.params).map(([key, param]) => [key, decodeParam(param)]);
    try {
      requireRole(await headers());
      return await render({
        params: Object.fromEntries(segments),
        query,
        period: resolvePeriod(query),
      });
    } catch (error) {
      if (!isProblem(error)) throw error;
      if (error.code === 'not_found') notFound();
      return <ProblemPage problem={error} query={query} />;
    }
  };
}

/** A `generateMetadata` that titles a page by one of its segments: `news_200 · Datasets`. */
export function titleFromParam<Param extends string>(param: Param, section: string) {
  return async ({ params }: NextPageProps<Param>): Promise<Metadata> => ({
    title: `${nameInSegment((await params)[param])} · ${section}`,
  });
}
