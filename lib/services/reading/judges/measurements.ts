/** Every judge's agreement with people, worked out again only where its labels have changed. */
import { hash } from 'node:crypto';
import type { Reader } from '@/db/executor';
import { kept } from '@/db/kept';
import { countReviewsByMetric, readRunsOfMetricSets } from '@/db/queries/labels';
import { readLiveMetricSets } from '@/db/queries/metrics';
import { ALL_DATASETS, readRevisions, WHOLE_STORE } from '@/db/queries/revisions';
import { readRuns } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import { judgeKey } from '@/lib/domain/arm';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import { measureAgreement } from '@/lib/domain/measure-agreement';
import { type Agreement, LEAST_LABELS, wholeRounds } from '@/lib/domain/validation';
import { type Cell, sizeOf } from '@/lib/stats/agreement';
import { cellsOfLabels, labelsFromRatings, labelsFromReviews } from './labels';
import { sameOutputs } from './same-outputs';
import { readScoredRun } from './scored-run';

/** By `judgeKey`: one for each metric, and each kind of label, that the judge was measured on. */
export type Measurements = Map<string, Omit<Agreement, 'bar' | 'passes'>[]>;

/** Where labels of a run's scores may be: in some number of marks, or in a run's ratings. */
type Source = { run: RunRow; metric: string } & ({ marks: number } | { rated: RunRow; ratings: string });

interface Counted {
  cells: Cell[];
  isGraded: boolean;
}
const NOTHING: Counted = { cells: [], isGraded: false };
const BYTES = { cell: 80, judge: 1000 };

async function markedSources(db: Reader): Promise<Source[]> {
  const counts = await countReviewsByMetric(db);
  const runs = await readRuns(db, [...new Set(counts.map(({ task_key }) => task_key))]);
  const byKey = new Map(runs.map((run) => [run.key, run]));
  return counts.flatMap(({ run_key, metric, marks }) => {
    const run = byKey.get(run_key);
    return run && marks >= Math.min(LEAST_LABELS, run.samples) ? { run, metric, marks } : [];
  });
}

async function ratedSources(db: Reader, definitions: Definitions): Promise<Source[]> {
  const named = [...definitions.metrics].filter(([, { human_ratings }]) => human_ratings !== undefined);
  if (named.length === 0) return [];
  const sets = await readLiveMetricSets(db);
  const setsWith = (id: string) => sets.filter((set) => JSON.parse(set.metrics).includes(id)).map(({ key }) => key);
  const scoringsOf = sameOutputs(db);
  const sources: Source[] = [];
  for (const [metric, { human_ratings }] of named) {
    const judged = new Set(setsWith(metric));
    for (const rated of await readRunsOfMetricSets(db, setsWith(human_ratings!))) {
      const runs = (await scoringsOf(rated)).filter((run) => judged.has(run.metric_set_key));
      sources.push(...runs.map((run) => ({ run, metric, rated, ratings: human_ratings! })));
    }
  }
  return sources;
}

/** The labels of a source that may validate its judge. */
async function count(db: Reader, source: Source, definitions: Definitions): Promise<Counted> {
  const judge = await readScoredRun(db, source.run, source.metric, definitions);
  if (judge?.reading.kind !== 'llm_judge') return NOTHING;
  const ratings = 'rated' in source && (await readScoredRun(db, source.rated, source.ratings, definitions));
  // One judge does not validate another.
  if (ratings === null || (ratings && ratings.reading.kind === 'llm_judge')) return NOTHING;
  const labels = await (ratings ? labelsFromRatings(db, judge, ratings) : labelsFromReviews(db, judge));
  if (labels.basis === 'chosen') return NOTHING;
  const cells = cellsOfLabels(labels, labels.basis === 'random' ? wholeRounds(labels.indexes.length) : undefined);
  return { cells, isGraded: labels.isGraded };
}

function pooled(found: (Source & Counted)[]): Measurements {
  const mostFirst = found.toSorted((a, b) => sizeOf(b.cells) - sizeOf(a.cells) || a.run.key - b.run.key);
  // A sample counts once, though it may have both a mark and a rating.
  const once = [...groupBy(mostFirst, ({ run, metric }) => `${run.key} ${metric}`).values()].map(([most]) => most);
  const alike = groupBy(once, ({ run, metric, isGraded }) => JSON.stringify([judgeKey(run, metric), metric, isGraded]));
  const all: Measurements = new Map();
  for (const own of alike.values()) {
    const [{ run, metric, isGraded }] = own;
    const measured = measureAgreement(
      own.flatMap(({ cells }) => cells),
      isGraded,
    );
    const key = judgeKey(run, metric);
    if (measured)
      all.set(key, [...(all.get(key) ?? []), { ...measured, report: run.task_id, dataset: run.dataset, metric }]);
  }
  return all;
}

/** `understood` changes with how metrics are read. */
async function measure(db: Reader, definitions: Definitions, understood: string): Promise<Measurements> {
  const found: (Source & Counted)[] = [];
  for (const source of [...(await markedSources(db)), ...(await ratedSources(db, definitions))]) {
    const { run, metric } = source;
    // A pushed run keeps its key when it seals, and has no figures before.
    if (run.recorded === null || ('rated' in source && source.rated.recorded === null)) continue;
    const keeping = {
      name: JSON.stringify(['labels', run.key, metric, 'rated' in source && source.rated.key]),
      version: `${'rated' in source || source.marks} ${understood}`,
      bytes: ({ cells }: Counted) => cells.length * BYTES.cell,
    };
    const counted = await kept(db, keeping, () => count(db, source, definitions));
    if (counted.cells.length > 0) found.push({ ...source, ...counted });
  }
  return pooled(found);
}

export async function readMeasurements(db: Reader, definitions: Definitions): Promise<Measurements> {
  const revisions = await readRevisions(db, [WHOLE_STORE, ALL_DATASETS]);
  // A writer may hold definitions that it read before the revisions.
  const understood = hash('sha256', JSON.stringify([revisions.get(ALL_DATASETS), [...definitions.metrics]]), 'base64');
  const version = `${revisions.get(WHOLE_STORE)} ${understood}`;
  const bytes = ({ size }: Measurements) => size * BYTES.judge;
  return kept(db, { name: 'judges', version, bytes }, () => measure(db, definitions, understood));
}
