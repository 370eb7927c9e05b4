import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { expandPatterns } from '@/lib/domain/benchmarks';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import type { Arm } from '../arms/arms';
import type { PeriodArms } from '../arms/period-arms';
import { readReadings } from '../arms/readings';
import { columnsOf, measureParts } from './parts';
import { rowsBySystem, rowsByTask } from './rows';
import type { MeasuredSuite, SuiteChoice } from './types';

/** A suite with a row for each system under its own settings. Repeats are pooled, as in a ranking. */
export async function measureSuite(
  db: Reader,
  periodArms: PeriodArms,
  choice: SuiteChoice,
  rowsOf = rowsBySystem,
): Promise<MeasuredSuite> {
  const datasets = expandPatterns(choice.datasets, [...periodArms.arms.keys()].sort());
  const parts = await measureParts(db, periodArms, datasets, choice);
  const isAbsent = (name: string) => choice.weights?.[name] !== 0 && !parts.some(({ dataset }) => dataset === name);
  return { columns: columnsOf(parts, choice), rows: rowsOf(parts), absent: datasets.filter(isAbsent) };
}

/** A suite over just these runs, with a row for each of their tasks. Nothing is pooled. */
export async function measureSuiteOfTasks(db: Reader, runs: RunRow[], definitions: Definitions, choice: SuiteChoice) {
  const alone = runs.map((run): Arm => ({ label: run.system, runs: [run], leftOut: 0, finished: run.finished === 1 }));
  const arms = groupBy(alone, (arm) => arm.runs[0].dataset);
  return measureSuite(db, { runs, arms, readings: await readReadings(db, runs, definitions) }, choice, rowsByTask);
}
