import Papa from 'papaparse';
import type { Report } from '@/lib/services/reading/report/types';
import type { SamplePage } from '@/lib/services/reading/samples/page';
import { NEEDLE_EVERY } from '../data/samples';
import { call, json, type Probe, pageWith } from '../harness/http';
import type { Server } from '../harness/processes';
import { count } from '../harness/table';

const PER_PAGE = 50;

/** The requests about one task's samples. The report tells how many failures to expect. */
export async function sampleProbes(server: Server, task: string, items: number, needle: string) {
  const base = `/api/v1/reports/${task}`;
  const { metrics }: Report = JSON.parse((await call(server, base)).text);
  const failures = Math.round(items * (1 - metrics.find(({ id, subset }) => id === 'correct' && !subset)!.value!));
  const listing = (work: string, query: string, total: number): Probe => ({
    ...{ work, path: `${base}/samples?${query}` },
    isRight: json<SamplePage>((page) => page.total === total && page.samples.length > 0),
  });
  const last = (total: number) => `page=${Math.ceil(total / PER_PAGE)}`;
  return {
    report: {
      work: 'Report as JSON',
      path: base,
      isRight: json<Report>((body) => body.coverage[0]?.recorded === items),
    },
    reportPage: { work: 'Report page', path: `/tasks/${task}`, isRight: pageWith(5, count(items)) },
    samplesPage: {
      work: 'Samples page',
      path: `/tasks/${task}?tab=samples`,
      isRight: pageWith(PER_PAGE, count(items)),
    },
    first: listing('First 50 samples', '', items),
    last: listing('Last 50 samples', last(items), items),
    failures: listing('Failures filter', 'show=failures', failures),
    lastFailures: listing('Last page of failures', `show=failures&${last(failures)}`, failures),
    search: listing('Text search', `q=${encodeURIComponent(needle)}`, items / NEEDLE_EVERY),
    csv: {
      ...{ work: 'Failures as CSV', path: `${base}/failures?format=csv` },
      isRight: (text) => Papa.parse(text, { skipEmptyLines: true }).data.length === failures + 1,
    },
  } satisfies Record<string, Probe>;
}
