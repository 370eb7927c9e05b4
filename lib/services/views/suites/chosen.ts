import type { Reader } from '@/db/executor';
import { expandPatterns, foldParts, weighable } from '@/lib/domain/benchmarks';
import { Problem } from '@/lib/domain/errors';
import { nearestHint } from '@/lib/domain/nearest';
import type { PeriodQuery } from '@/lib/domain/periods';
import { listDatasets } from '@/lib/services/reading/datasets';

/** The names and patterns in a list such as `mmlu,bbh_*`. A known name may hold commas itself. */
export function datasetsNamed(text: string, known: readonly string[]): string[] {
  const pieces = text.split(',');
  const names: string[] = [];
  while (pieces.length > 0) {
    const end = pieces.findLastIndex((_, at) => at === 0 || known.includes(pieces.slice(0, at + 1).join(',')));
    const name = pieces.splice(0, end + 1).join(',');
    names.push(known.includes(name) ? name : name.trim());
  }
  const unknown = expandPatterns(names.filter(Boolean), known).find((name) => !known.includes(name));
  if (unknown === undefined) return [...new Set(names.filter(Boolean))];
  const message = `datasets: there is no dataset ${JSON.stringify(unknown)}.${nearestHint(unknown, [...known])}`;
  throw new Problem('invalid', message, { field: 'datasets' });
}

/** A weight for a column that is not there would silently change nothing. */
export function checkWeights(
  weights: Record<string, number>,
  names: readonly string[],
  known: readonly string[],
): void {
  const columns = weighable(names, known);
  const stray = Object.keys(weights).find((name) => !columns.includes(name));
  if (stray !== undefined)
    throw new Problem(
      'invalid',
      `weights: ${JSON.stringify(stray)} is not in the suite.${nearestHint(stray, columns)}`,
      { field: 'weights' },
    );
}

/** The period's datasets by name, with each benchmark's parts as one pattern. */
export async function listBenchmarks(db: Reader, query: PeriodQuery): Promise<string[]> {
  return foldParts((await listDatasets(db, query)).map(({ name }) => name)).map(({ name }) => name);
}
