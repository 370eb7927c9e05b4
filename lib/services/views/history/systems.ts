import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDatasetsBySystem, readSystemCounts } from '@/db/queries/history';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { resolvePeriod } from '@/lib/domain/periods';
import { systemsAmong } from '@/lib/services/reading/arms/checkpoints';
import { periodSchema } from '@/lib/services/reading/schemas';
import type { SystemsQuery } from './query';

const PER_PAGE = 50;

export const systemListSchema = z.object({
  period: periodSchema,
  total: z.number(),
  page: z.number(),
  per_page: z.number(),
  systems: z
    .array(
      z.object({
        name: z.string(),
        names: z.array(z.string()).describe('The recorded names that it stands for, such as its checkpoints.'),
        tasks: z.number(),
        datasets: z.array(z.string()),
        last_run_at: z.number().describe('Epoch milliseconds.'),
      }),
    )
    .describe('The last to run comes first.'),
});
export type SystemList = z.infer<typeof systemListSchema>;

/** Every system that ran in the period, the latest first. */
export async function systemsIn(db: Reader, period: SystemList['period']) {
  const counts = new Map((await readSystemCounts(db, period)).map((row) => [row.system, row]));
  return [...systemsAmong(counts.keys())]
    .map(([name, names]) => ({
      ...{ name, names: names.sort(byText) },
      tasks: names.reduce((sum, own) => sum + counts.get(own)!.tasks, 0),
      last_run_at: names.reduce((last, own) => Math.max(last, counts.get(own)!.last_run_at), -Infinity),
    }))
    .sort((a, b) => b.last_run_at - a.last_run_at || byText(a.name, b.name));
}

export async function listSystems(db: Reader, { q = '', page = 1, ...query }: SystemsQuery = {}): Promise<SystemList> {
  const period = resolvePeriod(query);
  const words = q.toLowerCase().split(/\s+/);
  const matching = (await systemsIn(db, period)).filter(({ name, names }) =>
    [name, ...names].some((own) => words.every((word) => own.toLowerCase().includes(word))),
  );
  const shown = matching.slice((page - 1) * PER_PAGE, page * PER_PAGE);
  const recorded = shown.flatMap(({ names }) => names);
  const ran = groupBy(await readDatasetsBySystem(db, recorded, period), ({ system }) => system);
  const datasetsOf = (name: string) => ran.get(name)?.map(({ dataset }) => dataset) ?? [];
  return {
    ...{ period, total: matching.length, page, per_page: PER_PAGE },
    systems: shown.map((own) => ({ ...own, datasets: [...new Set(own.names.flatMap(datasetsOf))].sort(byText) })),
  };
}
