/** A condition on a report's mean over several datasets. */

import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readRuns } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import { expandPatterns, isPattern } from '@/lib/domain/benchmarks';
import type { GateCondition } from '@/lib/domain/definitions';
import { weakest } from '@/lib/domain/validation';
import { listDatasets } from '@/lib/services/reading/datasets';
import {
  contrastOfMeans,
  isCounted,
  measureIn,
  missingFrom,
  SUITE_MEAN,
  suiteMeans,
} from '@/lib/services/reading/suites/mean';
import { measureSuiteOfTasks } from '@/lib/services/reading/suites/suite';
import type { MeasuredSuite } from '@/lib/services/reading/suites/types';
import { findTask, taskState } from '@/lib/services/reading/task/find';
import type { OpenTask } from '@/lib/services/reading/task/open-task';
import { standingBaseline } from '@/lib/services/reading/task/rereadings';
import { testContrast, testMargin } from '@/lib/stats/contrast';
import { MIN_ITEMS_FOR_TIE, NO_WORSE_LEVEL } from '@/lib/stats/no-worse';
import { columnFormat, formatDifference, formatPercent, listedFew } from '@/lib/view/format';
import { marginSentence } from '../compare/no-worse';
import { groundsOf } from '../compare/pairing';
import { besideNotes } from '../goals/suite-words';
import { whyNoStandard } from './baseline';
import { againstThresholds, summedUp } from './condition';
import { againstCoverage } from './coverage';
import type { BaselineFigures, Check, Finding } from './types';
import { conditionWords } from './words';

type MeasureRuns = (runs: RunRow[]) => Promise<MeasuredSuite>;

async function againstBaselineMean(
  db: Reader,
  { task: own, runs }: OpenTask,
  { no_worse_than, margin }: GateCondition,
  datasets: string[],
  measure: MeasureRuns,
  minCoverage: number,
): Promise<Finding & { baseline?: BaselineFigures }> {
  const named = await findTask(db, no_worse_than!);
  if (!named) return { passed: false, reason: `There is no baseline report ${no_worse_than}.` };
  const task = await standingBaseline(db, named, datasets[0]!);
  const baseline: BaselineFigures = {
    ...{ report_id: task.id, digest: taskState(task).digest },
    ...{ evidence: null, shared: null, difference: null, ci: null, p_noninferior: null },
  };
  const unmet = (reason: string) => ({ passed: false, reason, baseline });
  const fault = whyNoStandard(task);
  if (fault) return unmet(`The baseline ${task.id} ${fault}.`);

  const theirs = task.key === own.key ? [] : await readRuns(db, [task.key]);
  const suite = await measure([...runs.map(({ run }) => run), ...theirs]);
  const places = [task.id, own.id].map((id) => suite.rows.findIndex(({ label }) => label === id));
  const lacking = places.flatMap((at) => (at < 0 ? datasets : missingFrom(suite, suite.rows[at]!)));
  if (lacking.length > 0)
    return unmet(
      `It and the baseline do not both have a full result, by one test and metric, on ${listedFew([...new Set(lacking)])}.`,
    );
  const means = suiteMeans(suite);
  const [a, b] = places.map((at) => means[at]);
  const contrast = a?.basis && b?.basis && contrastOfMeans(a.basis, b.basis);
  if (!contrast) return unmet('No test is possible: some dataset has no usable per-item scores, n or standard error.');

  const { difference, ci } = testContrast(contrast);
  const { p } = testMargin(contrast, 'higher', margin!);
  const isPaired = contrast.evidence === 'paired';
  Object.assign(baseline, {
    evidence: contrast.evidence,
    shared: isPaired ? contrast.n : null,
    difference,
    ci,
    p_noninferior: p,
  });
  const fullest = Math.max(a.n ?? 0, b.n ?? 0);
  if (isPaired && contrast.n! < fullest * minCoverage)
    return unmet(`It shares only ${formatPercent(contrast.n! / fullest)} of its items with the baseline.`);
  if (isPaired && difference === 0 && contrast.se === 0 && contrast.n! >= MIN_ITEMS_FOR_TIE)
    return { passed: true, reason: 'It scores the same as the baseline on every item.', baseline };
  const format = columnFormat([a.value, b.value, margin]);
  const gap = `It is ${formatDifference(difference, format)} against the baseline${groundsOf(contrast)}`;
  return { passed: p !== null && p <= NO_WORSE_LEVEL, reason: marginSentence(gap, p, format(margin)), baseline };
}

/** Every dataset must be there in full and in the mean. A pattern stands for each such dataset in the store. */
export async function checkSuiteCondition(
  db: Reader,
  task: OpenTask,
  condition: GateCondition,
  minCoverage: number,
): Promise<Check> {
  const { datasets: names = [], weights, metric } = condition;
  const known = names.some(isPattern) ? (await listDatasets(db)).map(({ name }) => name) : [];
  const datasets = expandPatterns(names, known);
  const subject = { requirement: conditionWords(condition), datasets, metric: SUITE_MEAN };
  const missing = (reason: string) => ({ passed: false, reason, ...subject, value: null, n: null, coverage: null });

  const definitions = await readDefinitions(db);
  const choice = { datasets: [...names, ...datasets], weights, metric, minCoverage };
  const measure: MeasureRuns = (runs) =>
    measureSuiteOfTasks(
      db,
      runs.filter((run) => datasets.includes(run.dataset)),
      definitions,
      choice,
    );
  const suite = await measure(task.runs.map(({ run }) => run));
  if (suite.absent.length > 0)
    return missing(`The mean is missing: the report has no finished result on ${listedFew(suite.absent)}.`);
  const parts = suite.columns.filter(isCounted).flatMap((column) => column.parts);
  const [mean] = suiteMeans(suite);
  const beside = besideNotes(suite.columns);
  if (!mean || beside.length > 0) return missing(beside[0] ?? 'The mean is missing: every weight is 0.');
  if (metric !== undefined && !parts.some(({ reading }) => reading.id === metric))
    return missing(`The mean is missing: the report has no metric ${metric} on any of these datasets.`);

  const covered = await Promise.all(
    parts.map(async (part) => {
      const open = task.runs.find(({ run }) => run.dataset === part.dataset)!;
      const { reason, ...rest } = await againstCoverage(db, open, measureIn(suite.rows[0]!, part)!.n, minCoverage);
      return { ...rest, reason: `${part.dataset} is the least covered. ${reason}` };
    }),
  );
  const least = covered.reduce((a, b) => ((b.share ?? -1) < (a.share ?? -1) ? b : a));
  const tested =
    condition.no_worse_than === undefined
      ? null
      : await againstBaselineMean(db, task, condition, datasets, measure, minCoverage);
  const judges = parts.map(({ reading }) => reading).filter(({ kind }) => kind === 'llm_judge');
  return {
    ...summedUp([...againstThresholds(mean.value, SUITE_MEAN, condition), tested, least]),
    ...{ ...subject, value: mean.value, n: mean.n, coverage: least.share },
    reading: {
      better: 'higher',
      kind: judges.length === parts.length ? 'llm_judge' : null,
      ...weakest(judges),
    },
    ...(tested?.baseline && { baseline: tested.baseline }),
  };
}
