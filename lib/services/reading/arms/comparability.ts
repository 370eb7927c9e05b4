import type { RunRow } from '@/db/rows';
import { judgeOf } from '@/lib/domain/arm';
import { groupBy } from '@/lib/domain/group-by';
import { type Scale, scalesDiffer } from '@/lib/domain/scale';
import { listed } from '@/lib/view/format';
import { flatten } from './differences';
import { describeDifferences, mark } from './labels';

/** What must be equal for values to be ranked or tested against each other. */
export interface Lineage extends Pick<RunRow, 'framework' | 'revision' | 'test' | 'scoring'> {
  metric: string | null;
  /** The judge that gave that metric. */
  judge: string | null;
  scale: Scale;
}

export function lineageOf(
  { framework, revision, test, scoring, judged_metrics }: RunRow,
  metric: string | null,
): Lineage {
  const judge = judged_metrics && metric ? (judgeOf(judged_metrics, metric)?.judge ?? null) : null;
  return { framework, revision, test, scoring, metric, judge, scale: null };
}

/** Names each test by what sets it apart from these others. */
function testNames(lineages: readonly Lineage[]): Map<string | null, string> {
  const tests = [...new Set(lineages.map(({ test }) => test))];
  const names = describeDifferences(tests.map((test) => flatten(JSON.parse(test ?? 'null'))));
  // Tests can differ and still read alike, as 1 and "1" do.
  const readAlike = new Set(names).size < tests.length;
  return new Map(tests.map((test, at) => [test, readAlike ? `${names[at]} ${mark(test ?? '')}` : names[at]!]));
}

interface Facet {
  name: (lineage: Lineage, tests: Map<string | null, string>) => string;
  plural: string;
  why: string;
}

const FACETS: Facet[] = [
  {
    name: ({ framework }) => framework ?? 'no framework',
    plural: 'frameworks',
    why: 'Frameworks prompt and score in their own ways, whatever their metrics are called.',
  },
  {
    name: ({ test }, tests) => tests.get(test)!,
    plural: 'tests',
    why: 'These settings pick the questions or decide what passes.',
  },
  {
    name: ({ revision }) => (revision === null ? 'revision not recorded' : `revision ${revision}`),
    plural: 'dataset revisions',
    why: 'Items and answers may have changed between them.',
  },
  {
    name: ({ scoring }) => (scoring ? `scoring ${scoring}` : 'as first measured'),
    plural: 'scorings',
    why: 'A later scoring applies other rules to the outputs.',
  },
  {
    name: ({ metric }) => metric ?? 'no metric',
    plural: 'metrics',
    why: 'Each group is ranked on one that its runs record.',
  },
  {
    name: ({ judge }) => (judge === null ? 'no judge' : `judged by ${judge}`),
    plural: 'judges',
    why: 'Each judge and rubric has a standard of its own.',
  },
  {
    name: ({ scale }) => (scale === 100 ? 'as percentages' : 'as scored'),
    plural: 'scales',
    why: 'The same result reads 100 times as large as a percentage.',
  },
];

const MAX_NAMED = 4;

/**
 * What sets these apart: for each, the names of just the facets that do, and a reason for each facet that is named.
 * A facet counts only among those that the facets before it left alike.
 */
export function separation(lineages: readonly Lineage[]): { names: string[][]; reasons: string[] } {
  const entries = lineages.map((lineage) => ({ lineage, names: [] as string[] }));
  const reasons: string[] = [];
  let alike = [entries];
  for (const { name, plural, why } of FACETS) {
    const splits = alike.map((own) => {
      const tests = testNames(own.map(({ lineage }) => lineage));
      return groupBy(own, ({ lineage }) => name(lineage, tests));
    });
    const parted = splits.filter((split) => split.size > 1).flatMap((split) => [...split]);
    for (const [kind, own] of parted) for (const { names } of own) names.push(kind);
    const kinds = [...new Set(parted.map(([kind]) => kind))];
    const named = kinds.length > MAX_NAMED ? `${kinds.length} of them` : listed(kinds);
    if (kinds.length > 0) reasons.push(`The ${plural} differ (${named}). ${why}`);
    alike = splits.flatMap((split) => [...split.values()]);
  }
  return { names: entries.map(({ names }) => names), reasons };
}

/** Why two runs on one dataset cannot be compared on a metric; empty where they can. */
export function whyNotComparable(a: RunRow, b: RunRow, metric: string | null, scales: Scale[] = []): string[] {
  const known = scalesDiffer(scales) ? scales : [];
  return separation([a, b].map((run, at) => ({ ...lineageOf(run, metric), scale: known[at] ?? null }))).reasons;
}
