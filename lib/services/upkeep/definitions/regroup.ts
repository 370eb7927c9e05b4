import type { Writer } from '@/db/executor';
import { learnMetricSets, learnMetrics, readMetricSets } from '@/db/queries/metrics';
import { readRuns, refreshRepeated, writeDefinedColumns } from '@/db/queries/runs';
import { readRunRules, writeSystem } from '@/db/queries/systems';
import { eachTask, readRecord } from '@/db/queries/tasks';
import type { RunRow, TaskRow } from '@/db/rows';
import { COST } from '@/lib/domain/metric-id';
import type { TaskRecord } from '@/lib/domain/records';
import { remembering } from '@/lib/domain/remembering';
import { withoutIgnored } from '@/lib/domain/settings';
import { type RunRules, type Systems, systemNamed } from '@/lib/domain/systems';
import { nameColumns, statedInName } from '@/lib/services/figures/naming';
import { priceRun } from '@/lib/services/figures/pricing';
import { armSettings, metricRows, metricSetRow, runRow } from '@/lib/services/figures/rows';
import { recordOfRun } from '@/lib/services/figures/stored';

const priceOf = (systems: Systems, recorded: string) => systems.get(systemNamed(systems, recorded))?.price;
const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

/** The run with its cost at today's price. One that is being pushed has no stored figures. */
async function repriced(tx: Writer, stored: RunRow, record: TaskRecord, { systems }: RunRules): Promise<RunRow> {
  if (stored.recorded === null) return stored;
  const listed = (await readMetricSets(tx, [stored.metric_set_key])).get(stored.metric_set_key)!;
  const { metrics, estimated } = await priceRun(
    tx,
    stored.key,
    recordOfRun(record, stored.dataset),
    { metrics: listed, estimated: stored.cost_estimated === 1 },
    priceOf(systems, record.system),
  );
  const set = metricSetRow(record, stored.dataset, metrics);
  await learnMetricSets(tx, [set]);
  if (estimated) await learnMetrics(tx, metricRows(record, [COST]));
  return { ...stored, metric_set_key: set.key, cost_estimated: Number(estimated) };
}

/**
 * Brings stored tasks in step with the definitions, which were `before`: their systems' names, their arms and their
 * estimated costs. Only tasks that the change can touch are read. Returns the ignored settings that no run has.
 */
export async function regroupArms(tx: Writer, before: RunRules): Promise<string[]> {
  const rules = await readRunRules(tx);
  const ignoresOthers = differ(before.ignored, rules.ignored);
  if (!ignoresOthers && !differ([...before.systems], [...rules.systems])) return [];
  const changeTo = remembering((recorded: string) => {
    const naming = ({ systems }: RunRules) => [systemNamed(systems, recorded), statedInName(systems, recorded)];
    return {
      name: differ(naming(before), naming(rules)),
      price: differ(priceOf(before.systems, recorded), priceOf(rules.systems, recorded)),
    };
  });
  const unused = new Set(ignoresOthers ? rules.ignored : []);
  const changed = new Set<number>();
  for await (const old of eachTask(tx)) {
    const change = changeTo(old.recorded_system ?? old.system);
    if (!ignoresOthers && !change.name && !change.price) continue;
    const record = (await readRecord(tx, old.key))!;
    const task: TaskRow = { ...old, ...nameColumns(rules.systems, record.system) };
    if (task.system !== old.system) await writeSystem(tx, task);
    for (const stored of await readRuns(tx, [task.key])) {
      const run = recordOfRun(record, stored.dataset);
      for (const recorded of unused.size > 0 ? [armSettings(record, run, rules.systems), run.test ?? {}] : [])
        withoutIgnored(recorded, [...unused], (name) => unused.delete(name));
      const { key, samples, recorded, errored, item_set_key, metric_set_key, broken, cost_estimated } = change.price
        ? await repriced(tx, stored, record, rules)
        : stored;
      const contents = { key, samples, recorded, errored, item_set_key, metric_set_key, broken, cost_estimated };
      const row = runRow(task, record, run, contents, rules);
      if (row.arm_key === stored.arm_key && !change.price) continue;
      await writeDefinedColumns(tx, row);
      changed.add(stored.arm_key).add(row.arm_key);
    }
  }
  await refreshRepeated(
    tx,
    [...changed].map((arm_key) => ({ arm_key })),
  );
  return [...unused];
}
