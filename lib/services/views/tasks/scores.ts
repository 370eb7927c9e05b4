/** What a list says of its tasks beyond their state: each run's score, and what tells a task from its neighbours. */
import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readValues } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import type { Definitions } from '@/lib/domain/definitions';
import { groupBy } from '@/lib/domain/group-by';
import { COST } from '@/lib/domain/metric-id';
import { labelsOnDataset } from '@/lib/services/reading/arms/labels';
import { readReadings } from '@/lib/services/reading/arms/readings';

export const scoreSchema = z.object({ metric: z.string(), value: z.number(), estimated: z.boolean() });

/** By run key: its value on the metric that its report opens with. A run that is being pushed has none. */
export async function readScores(db: Reader, runs: readonly RunRow[], definitions: Definitions) {
  const readings = await readReadings(db, runs, definitions);
  const scores = new Map<number, z.infer<typeof scoreSchema>>();
  const alike = groupBy(runs, (run) => JSON.stringify([run.metric_set_key, run.primary_metric, run.judged_metrics]));
  for (const [metric, sets] of groupBy([...alike.values()], ([run]) => readings.primary([run]))) {
    if (metric === null) continue;
    const own = sets.flat();
    const values = await readValues(
      db,
      own.map(({ key }) => key),
      metric,
    );
    for (const { key, cost_estimated } of own) {
      const value = values.get(key)?.value;
      if (typeof value === 'number')
        scores.set(key, { metric, value, estimated: metric === COST && cost_estimated === 1 });
    }
  }
  return scores;
}

/**
 * By arm key: what its label adds to its system's name among these runs, such as `shots=5, prompt #2`. Step and
 * scoring are listed apart.
 */
export async function readDifferences(db: Reader, runs: readonly RunRow[]): Promise<Map<number, string>> {
  const differences = new Map<number, string>();
  const arms = [...new Map(runs.map((run) => [run.arm_key, run])).values()];
  for (const own of groupBy(arms, (run) => run.dataset).values()) {
    for (const [at, label] of (await labelsOnDataset(db, own)).entries()) {
      const { arm_key, system } = own[at]!;
      const parts = (/^ \((.*)\)/s.exec(label.slice(system.length))?.[1] ?? '').split(', ');
      differences.set(arm_key, parts.filter((part) => !/^(step|scoring)(=| unset)/.test(part)).join(', '));
    }
  }
  return differences;
}
