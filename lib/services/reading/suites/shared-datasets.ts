import type { Reader } from '@/db/executor';
import { readSystemsOnDatasets } from '@/db/queries/suites';
import { foldParts, withoutPartsOfWholes } from '@/lib/domain/benchmarks';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import type { Period } from '@/lib/domain/periods';
import { missingFrom } from './mean';
import type { MeasuredSuite } from './types';

/** The systems that ran most are the ones that can share most. */
const SYSTEMS_TRIED = 20;

/**
 * The suite when nobody chose one: of `among`, the most benchmarks that two systems both ran, one of which is `baseline`
 * if that names a system. A system with no rival gives its own.
 */
export async function sharedDatasets(
  db: Reader,
  among: readonly string[],
  period: Period,
  { baseline, keeps = () => true }: { baseline?: string; keeps?: (system: string) => boolean } = {},
): Promise<string[]> {
  const pairs = (await readSystemsOnDatasets(db, among, period)).filter(({ system }) => keeps(system));
  const systems = [...groupBy(pairs, ({ system }) => system)]
    .map(([system, own]) => ({ system, ran: new Set(own.map(({ dataset }) => dataset)) }))
    .sort((a, b) => b.ran.size - a.ran.size || byText(a.system, b.system));
  const kinds = groupBy(systems, ({ ran }) => [...ran].sort().join('\n'));
  const tried = [...kinds.values()].slice(0, SYSTEMS_TRIED).flatMap((alike) => alike.slice(0, 2));
  const named = systems.filter(({ system }) => baseline === system || baseline?.startsWith(`${system} (`));
  const shared = (named.length > 0 ? named : tried).flatMap((a) =>
    tried.filter((b) => b !== a || systems.length === 1).map((b) => [...a.ran].filter((dataset) => b.ran.has(dataset))),
  );
  const [widest = []] = shared
    .map((datasets) => ({ datasets, benchmarks: foldParts(datasets).length }))
    .sort((a, b) => b.benchmarks - a.benchmarks || b.datasets.length - a.datasets.length)
    .map(({ datasets }) => datasets);
  return withoutPartsOfWholes(widest.sort(byText));
}

/**
 * Having run a dataset is not yet having a full result by the same test. Where that leaves no two rows with a mean, these
 * are the datasets that the fullest row shares with another; else null.
 */
export function narrowerDatasets(suite: MeasuredSuite): string[] | null {
  const [fullest, ...others] = suite.rows.toSorted((a, b) => b.arms.size - a.arms.size);
  const complete = suite.rows.filter((row) => missingFrom(suite, row).length === 0);
  if (!fullest || complete.length >= Math.min(2, suite.rows.length)) return null;
  const [widest] = (others.length > 0 ? others : [fullest])
    .map((row) => [...fullest.arms.keys()].filter((part) => row.arms.has(part)))
    .sort((a, b) => b.length - a.length);
  return widest!.length > 0 ? widest!.map(({ dataset }) => dataset).sort(byText) : null;
}
