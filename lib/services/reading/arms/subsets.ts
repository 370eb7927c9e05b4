import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readSampling } from '@/db/queries/definitions';
import { readSubsetValues } from '@/db/queries/figures';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { lineageOf } from '@/lib/services/figures/subset-tree';
import type { SubsetValue } from '@/lib/services/figures/types';
import { numbersOf } from '@/lib/stats/passes';
import { type Arm, runKeysOf } from './arms';
import type { ItemScores } from './item-scores';
import { alignRuns } from './items';
import { averaged, type Cell, cellOf, cellSchema, converted, measureArms } from './measure';
import { isCorrected } from './within';

/** A subset or a tag's value, with a cell for each arm. */
export const sliceRowSchema = z.object({
  name: z.string(),
  depth: z.number(),
  cells: z.array(cellSchema.nullable()),
});
export type SliceRow = z.infer<typeof sliceRowSchema>;

type Parents = Map<string, string | null>;

/** A subset and those above it that have a value. */
const lineOf = (subset: string, parents: Parents) => [
  ...lineageOf(subset, (name) => (parents.has(parents.get(name) ?? '') ? parents.get(name) : null)),
];

function pooledCells(scores: ItemScores, subsets: readonly string[], parents: Parents): Map<string, Cell | null> {
  const { items, clusters } = scores;
  const values = numbersOf(scores.values);
  const within = new Map<string, number[]>();
  for (const [leaf, positions] of groupBy([...values.keys()], (at) => subsets[items![at]!]!)) {
    for (const name of lineOf(leaf, parents)) {
      const own = within.get(name) ?? within.set(name, []).get(name)!;
      for (const position of positions) own.push(position);
    }
  }
  return new Map(
    [...within].map(([name, positions]) => [
      name,
      cellOf(
        Float64Array.from(positions, (at) => values[at]!),
        scores,
        clusters && Uint32Array.from(positions, (at) => clusters[at]!),
      ),
    ]),
  );
}

/** `stated` has each repeat's subsets, and `conversions` what brings each to the arm's scale. */
function reportedCells(stated: SubsetValue[][], conversions: readonly number[]): Map<string, Cell> {
  const cells = stated.flatMap((own, run) =>
    own.flatMap(({ subset, value, n, ci }) =>
      value === null ? [] : { subset, ...converted({ value, n, ci }, conversions[run]!) },
    ),
  );
  return new Map([...groupBy(cells, ({ subset }) => subset)].map(([name, own]) => [name, averaged(own)]));
}

/** Each subset's value for each of these arms, parents before their children. Repeats combine as for the dataset. */
export async function subsetRows(db: Reader, arms: readonly Arm[], metric: string): Promise<SliceRow[]> {
  const stored = await readSubsetValues(db, runKeysOf(arms), metric);
  const stated = arms.map(({ runs }) =>
    runs.map((run): SubsetValue[] => JSON.parse(stored.get(run.key)?.subsets ?? '[]')),
  );
  const parents: Parents = new Map(stated.flat(2).map(({ subset, parent }) => [subset, parent]));
  const { datasets } = await readSampling(db, metric, [...new Set(arms.map(({ runs }) => runs[0].dataset))]);
  // What is stored knows nothing of repeats, reviews, or clusters that the definitions name.
  const repeated = arms.filter(
    ({ runs }) => runs.length > 1 || isCorrected(runs[0]) || datasets.get(runs[0].dataset)?.cluster !== undefined,
  );
  const alignment = await alignRuns(
    db,
    repeated.flatMap((arm) => arm.runs),
  );
  const measures = await measureArms(db, repeated, metric, alignment, () => true);
  const measureOf = new Map(repeated.map((arm, at) => [arm, measures[at]!]));
  const cells = arms.map((arm, at) => {
    const measure = measureOf.get(arm);
    if (measure?.scores) return pooledCells(measure.scores, alignment.subsets, parents);
    const conversions = arm.runs.map((run) => measure?.conversions[measure.runs.indexOf(run)] ?? 1);
    return reportedCells(stated[at]!, conversions);
  });
  return [...parents.keys()]
    .map((name) => ({ name, path: lineOf(name, parents).reverse() }))
    .sort((a, b) => {
      const fork = a.path.findIndex((name, depth) => name !== b.path[depth]);
      return fork < 0 ? -1 : byText(a.path[fork]!, b.path[fork] ?? '');
    })
    .map(({ name, path }) => ({ name, depth: path.length - 1, cells: cells.map((own) => own.get(name) ?? null) }));
}
