import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readSubsetValues } from '@/db/queries/rankings';
import { groupBy } from '@/lib/domain/group-by';
import type { SubsetValue } from '@/lib/services/figures/types';
import { type Arm, runKeysOf } from './arms';
import { type ItemScores, readItems } from './items';
import type { Cell } from './measure';
import { cellOf, cellSchema, leastCount, meanOf, measureArms } from './measure';

/** A subset or a tag's value, with a cell for each arm. */
export const sliceRowSchema = z.object({
  name: z.string(),
  depth: z.number(),
  cells: z.array(cellSchema.nullable()),
});
export type SliceRow = z.infer<typeof sliceRowSchema>;

type Parents = Map<string, string | null>;

/** A subset and those above it. A source may state a loop, which ends the line. */
function lineOf(subset: string, parents: Parents): string[] {
  const line = new Set([subset]);
  for (const name of line) if (parents.has(parents.get(name) ?? '')) line.add(parents.get(name)!);
  return [...line];
}

function pooledCells(scores: ItemScores, parents: Parents): Map<string, Cell | null> {
  const { values, items } = scores;
  const within = new Map<string, number[]>();
  for (const [leaf, positions] of groupBy([...values.keys()], (at) => items!.subsets[at]!)) {
    for (const name of lineOf(leaf, parents)) within.set(name, (within.get(name) ?? []).concat(positions));
  }
  return new Map(
    [...within].map(([name, positions]) => [
      name,
      cellOf(
        Float64Array.from(positions, (at) => values[at]!),
        scores,
      ),
    ]),
  );
}

function reportedCells(stated: SubsetValue[]): Map<string, Cell> {
  const measured = groupBy(
    stated.filter(({ value }) => value !== null),
    ({ subset }) => subset,
  );
  return new Map(
    [...measured].map(([name, runs]) => [
      name,
      {
        value: meanOf(runs.map((run) => run.value!)),
        n: leastCount(runs.map((run) => run.n)),
        ci: runs.length > 1 ? null : runs[0].ci,
      },
    ]),
  );
}

/** Each subset's value for each of these arms, parents before their children. Repeats combine as for the dataset. */
export async function subsetRows(db: Reader, arms: readonly Arm[], metric: string): Promise<SliceRow[]> {
  const stored = await readSubsetValues(db, runKeysOf(arms), metric);
  const stated = arms.map(({ runs }) =>
    runs.flatMap((run): SubsetValue[] => JSON.parse(stored.get(run.key)?.subsets ?? '[]')),
  );
  const parents: Parents = new Map(stated.flat().map(({ subset, parent }) => [subset, parent]));
  const repeated = arms.filter(({ runs }) => runs.length > 1);
  const items = await readItems(
    db,
    repeated.flatMap((arm) => arm.runs),
  );
  const measures = await measureArms(db, repeated, metric, items, () => true);
  const pooled = new Map(repeated.map((arm, at) => [arm, measures[at]!.scores]));
  const cells = arms.map((arm, at) => {
    const scores = pooled.get(arm);
    return scores ? pooledCells(scores, parents) : reportedCells(stated[at]!);
  });
  const collator = new Intl.Collator('en', { numeric: true });
  return [...parents.keys()]
    .map((name) => ({ name, path: lineOf(name, parents).reverse() }))
    .sort((a, b) => {
      const fork = a.path.findIndex((name, depth) => name !== b.path[depth]);
      return fork < 0 ? -1 : collator.compare(a.path[fork]!, b.path[fork] ?? '');
    })
    .map(({ name, path }) => ({ name, depth: path.length - 1, cells: cells.map((own) => own.get(name) ?? null) }));
}
