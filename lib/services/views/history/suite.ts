/** A suite's mean, run by run, as the series of a dataset that is named for the suite. */

import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { withoutPartsOfWholes } from '@/lib/domain/benchmarks';
import { groupBy } from '@/lib/domain/group-by';
import { dayOf } from '@/lib/domain/periods';
import { checkpointReader } from '@/lib/services/reading/arms/checkpoints';
import { align, type ItemScores } from '@/lib/services/reading/arms/item-scores';
import type { RunFigures } from '@/lib/services/reading/arms/series';
import { isCounted, type MeanBasis, suiteMeans, termsOfSuite } from '@/lib/services/reading/suites/mean';
import { measureSuiteOfTasks } from '@/lib/services/reading/suites/suite';
import type { SuiteChoice, SuiteRow } from '@/lib/services/reading/suites/types';
import { combineEstimates, rescaled } from '@/lib/stats/estimate';
import { numbersOf } from '@/lib/stats/passes';
import { listed, plural } from '@/lib/view/format';
import { curvesOnDataset } from './curves';
import { EVERY_DATASET } from './query';
import { type Tracing, trace } from './trace';
import type { History } from './types';

/** A dataset belongs to a system's usual suite if it ran at least this often, as a share of the most frequent one. */
const USUAL_SHARE = 0.75;
const MOST_NAMED = 5;

function usualDatasets(bySystem: Iterable<RunRow[]>): string[] {
  const usual = [...bySystem].map((runs) => {
    const byDataset = [...groupBy(runs, (run) => run.dataset)];
    const most = Math.max(...byDataset.map(([, own]) => own.length));
    return byDataset.filter(([, own]) => own.length >= most * USUAL_SHARE).map(([dataset]) => dataset);
  });
  return withoutPartsOfWholes((usual[0] ?? []).filter((dataset) => usual.every((own) => own.includes(dataset))));
}

/** Some frameworks write a task for each dataset. Those of one checkpoint, or else of one day, make one point. */
function joinTasks(rows: readonly SuiteRow[], isWhole: (row: SuiteRow) => boolean, zone: string): SuiteRow[] {
  const checkpointOf = checkpointReader();
  const occasionOf = (row: SuiteRow) => {
    const [run] = [...row.arms.values()][0]!.runs;
    return isWhole(row) ? row.label : `${run.system}\n${checkpointOf(run).step ?? dayOf(run.started_at, zone)}`;
  };
  return [...groupBy(rows, occasionOf).values()].flatMap((own) => {
    const entries = own.flatMap(({ arms }) => [...arms]);
    const arms = new Map(entries);
    // Where a dataset ran twice, nothing says which run belongs with the others.
    return arms.size === entries.length ? { ...own[0], arms } : own;
  });
}

/** Each point's items of every dataset as one list, weighted so that its mean moves as the suite's does. */
function joinedScores(bases: readonly MeanBasis[]): ItemScores[] | null {
  const terms = bases[0]?.terms ?? [];
  if (bases.some((own) => own.bases.some(({ scores }) => !scores || scores.clusters))) return null;
  const byTerm = terms.map((_, at) => align(bases.map((own) => own.bases[at]!.scores!)));
  const length = byTerm.reduce((sum, [first]) => sum + first!.values.length, 0);
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  return bases.map((_, point) => {
    const values = new Float64Array(length);
    let end = 0;
    for (const [at, { weight, factor }] of terms.entries()) {
      const own = byTerm[at]![point]!;
      const share = (own.scale * factor * weight * length) / (total * own.values.length);
      for (const score of numbersOf(own.values)) values[end++] = score * share;
    }
    return { values, scale: 1, items: null };
  });
}

function estimateOf({ terms, bases }: MeanBasis) {
  if (bases.some(({ estimate }) => !estimate)) return null;
  return combineEstimates(
    terms.map(({ weight, factor, offset }, at) => ({
      weight,
      estimate: rescaled(bases[at]!.estimate!, factor, offset),
    })),
  );
}

function choiceOf(
  suite: string,
  { metric, systemOf, definitions }: Tracing,
  runs: RunRow[],
): SuiteChoice & { title: string } {
  const goal = definitions.goals.get(suite);
  if (goal) return { ...goal, title: goal.title ?? suite, metric: metric ?? goal.decides };
  if (suite !== EVERY_DATASET) return { title: suite, datasets: suite.split(',').map((name) => name.trim()), metric };
  const datasets = usualDatasets(groupBy(runs, systemOf).values());
  return { title: plural(datasets.length, 'dataset'), datasets, metric };
}

export async function suiteHistory(
  db: Reader,
  runs: RunRow[],
  name: string,
  request: Tracing,
): Promise<Pick<History, 'series' | 'notes'>> {
  const { title, ...choice } = choiceOf(name, request, runs);
  const suite = await measureSuiteOfTasks(db, runs, request.definitions, choice);
  const terms = termsOfSuite(suite.columns);
  const some = (names: string[]) => (names.length > MOST_NAMED ? plural(names.length, 'dataset') : listed(names));
  const uncounted = suite.columns.filter((column) => !isCounted(column)).map((column) => column.name);
  const notes =
    uncounted.length > 0 ? [`The mean leaves out ${some(uncounted)}, for want of a range or a direction.`] : [];
  if (suite.absent.length > 0) notes.push(`There is no mean, since nothing has a score on ${some(suite.absent)}.`);
  if (terms.length === 0 || suite.absent.length > 0) return { series: [], notes };

  const rows = joinTasks(suite.rows, ({ arms }) => terms.every(({ part }) => arms.has(part)), request.zone);
  const means = suiteMeans({ ...suite, rows });
  // A point stands where its run on the suite's first dataset does.
  const { part } = terms[0]!;
  const whole = rows.flatMap(({ arms }, at) => (means[at] ? { ...means[at], run: arms.get(part)!.runs[0] } : []));
  if (whole.length < rows.length)
    notes.push(
      `${plural(rows.length - whole.length, 'task lacks', 'tasks lack')} a dataset of the suite, and so a point.`,
    );
  const scores = whole.every(({ basis }) => basis) ? joinedScores(whole.map(({ basis }) => basis!)) : null;
  const figures = new Map(
    whole.map(({ basis, ...mean }, at): [RunRow, RunFigures] => [
      mean.run,
      { ...mean, estimate: basis && estimateOf(basis), scores: scores?.[at] ?? null },
    ]),
  );
  const curves = curvesOnDataset(
    groupBy([...figures.keys()], request.systemOf),
    request.readings,
    () => part.group.metric,
  );
  const series = curves.map((curve) => {
    const ofSuite = { ...curve, dataset: title, metric: 'mean', better: 'higher' as const };
    return trace(
      ofSuite,
      curve.runs.map((run) => figures.get(run)!),
      request.zone,
    )!;
  });
  return { series, notes };
}
