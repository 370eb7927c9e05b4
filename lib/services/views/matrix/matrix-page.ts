import type { Reader } from '@/db/executor';
import { validate } from '@/lib/domain/validate';
import { suiteQuery } from '../suites/query';
import { suite } from '../suites/suite';
import { matrixWithArms } from './matrix';
import type { MatrixQuery } from './query';

/**
 * The matrix with a verdict over its columns: over the datasets that `suiteAsked` names, else over the most of those on
 * show that two systems share. The verdict is null where there is too little to decide.
 */
export async function matrixPage(db: Reader, query: MatrixQuery, suiteAsked: Record<string, string | undefined>) {
  const { grid, read } = await matrixWithArms(db, query);
  const datasets = [...new Set(grid.columns.flatMap(({ dataset, parts }) => (parts.length > 0 ? parts : dataset)))];
  if (suiteAsked.datasets) return { grid, verdict: await suite(db, validate(suiteQuery, suiteAsked)) };
  if (datasets.length < 2 || grid.rows.length < 2) return { grid, verdict: null };
  const verdict = await suite(db, validate(suiteQuery, suiteAsked), { datasets, read });
  return { grid, verdict: verdict.columns.length < 2 ? null : verdict };
}
