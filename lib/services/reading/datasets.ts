import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDatasetCounts } from '@/db/queries/arm-counts';
import { readDefinitions } from '@/db/queries/definitions';
import { hasDataset } from '@/db/queries/runs';
import { byText } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { nearestHint } from '@/lib/domain/nearest';
import { type PeriodQuery, resolvePeriod } from '@/lib/domain/periods';

export const datasetSummarySchema = z.object({
  name: z.string(),
  arms: z.number().describe('In the period, rescored and judged arms included.'),
  runs: z.number(),
  last_run_at: z.number().describe('Epoch milliseconds.'),
  goals: z.array(z.object({ id: z.string(), title: z.string() })),
});
export type DatasetSummary = z.infer<typeof datasetSummarySchema>;

export function goalsByDataset({ goals }: Definitions): Map<string, { id: string; title: string }[]> {
  const uses = [...goals].flatMap(([id, { title = id, datasets }]) =>
    [...new Set(datasets)].map((dataset) => ({ dataset, goal: { id, title } })),
  );
  return new Map(
    [...groupBy(uses, ({ dataset }) => dataset)].map(([dataset, own]) => [dataset, own.map(({ goal }) => goal)]),
  );
}

/** The datasets that have runs in the period, by name. */
export async function listDatasets(db: Reader, query: PeriodQuery = {}): Promise<DatasetSummary[]> {
  const counts = await readDatasetCounts(db, resolvePeriod(query));
  const goals = goalsByDataset(await readDefinitions(db));
  return [...groupBy(counts, ({ name }) => name)]
    .map(([name, rows]) => ({
      name,
      arms: rows.reduce((sum, row) => sum + row.arms, 0),
      runs: rows.reduce((sum, row) => sum + row.runs, 0),
      last_run_at: rows.reduce((last, row) => Math.max(last, row.last_run_at), -Infinity),
      goals: goals.get(name) ?? [],
    }))
    .sort((a, b) => byText(a.name, b.name));
}

export async function requireDataset(db: Reader, name: string): Promise<void> {
  if (await hasDataset(db, name)) return;
  const known = (await listDatasets(db)).map((dataset) => dataset.name);
  throw new Problem('not_found', `There is no dataset ${JSON.stringify(name)}.${nearestHint(name, known)}`);
}
