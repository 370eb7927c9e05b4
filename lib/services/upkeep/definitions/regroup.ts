import type { Writer } from '@/db/executor';
import { readIgnoredSettings } from '@/db/queries/definitions';
import { readRuns, refreshRepeated, writeArmColumns } from '@/db/queries/runs';
import { eachTask, readRecord } from '@/db/queries/tasks';
import { settingsOf } from '@/lib/domain/arm';
import { withoutIgnored } from '@/lib/domain/settings';
import { runRow } from '@/lib/services/figures/rows';
import { recordOfRun } from '@/lib/services/figures/stored';

/** Sorts every stored run into its arm again, after the ignored settings changed. Returns the names that no run has. */
export async function regroupArms(tx: Writer): Promise<string[]> {
  const ignored = await readIgnoredSettings(tx);
  const unused = new Set(ignored);
  const changed = new Set<number>();
  for await (const task of eachTask(tx)) {
    const record = (await readRecord(tx, task.key))!;
    for (const stored of await readRuns(tx, [task.key])) {
      const run = recordOfRun(record, stored.dataset);
      for (const recorded of unused.size > 0 ? [settingsOf(record, run), run.test ?? {}] : [])
        withoutIgnored(recorded, [...unused], (name) => unused.delete(name));
      const { key, samples, recorded, errored, item_set_key, metric_set_key, broken } = stored;
      const row = runRow(
        task,
        record,
        run,
        { key, samples, recorded, errored, item_set_key, metric_set_key, broken },
        ignored,
      );
      if (row.arm_key === stored.arm_key) continue;
      await writeArmColumns(tx, key, row);
      changed.add(stored.arm_key).add(row.arm_key);
    }
  }
  await refreshRepeated(
    tx,
    [...changed].map((arm_key) => ({ arm_key })),
  );
  return [...unused];
}
