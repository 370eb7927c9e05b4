import type { Reader, Writer } from '@/db/executor';
import { learnMetricSets, learnMetrics, readMetricSets } from '@/db/queries/metrics';
import { readRuns, refreshRepeated, replaceRuns } from '@/db/queries/runs';
import { readRunRules, writeSystem } from '@/db/queries/systems';
import { eachTask, readRecord } from '@/db/queries/tasks';
import type { RunRow, TaskRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { COST } from '@/lib/domain/metric-id';
import type { TaskRecord } from '@/lib/domain/records';
import { remembering } from '@/lib/domain/remembering';
import { withoutIgnored } from '@/lib/domain/settings';
import { isSameRules, type RunRules, type Systems, systemNamed } from '@/lib/domain/systems';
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

/** What new rules change in one task. */
interface Regrouped {
  /** Its row as it was read. While that stands, so do its runs. */
  seen: string;
  /** Set where it is shown under another name. */
  renamed?: TaskRow;
  runs: { before: RunRow['arm_key']; row: RunRow }[];
  /** Of its costs. */
  writes: ((tx: Writer) => Promise<unknown>)[];
  /** The ignored settings that it has. */
  ignored: Set<string>;
}

/** By task key. */
export type Regrouping = Map<number, Regrouped>;

/** Reads at once, and only notes what is to be written. */
function noting(db: Reader, writes: Regrouped['writes']): Writer {
  return {
    ...db,
    run: async (query) => writes.push((tx) => tx.run(query)),
    insert: async (...call) => void writes.push((tx) => tx.insert(...call)),
  };
}

async function regroup(db: Reader, old: TaskRow, rules: RunRules, isRepriced: boolean): Promise<Regrouped> {
  const record = (await readRecord(db, old.key))!;
  const task: TaskRow = { ...old, ...nameColumns(rules.systems, record.system) };
  const renamed = task.system === old.system ? undefined : task;
  const own: Regrouped = { seen: JSON.stringify(old), renamed, runs: [], writes: [], ignored: new Set() };
  for (const stored of await readRuns(db, [task.key])) {
    const run = recordOfRun(record, stored.dataset);
    for (const recorded of rules.ignored.length > 0 ? [armSettings(record, run, rules.systems), run.test ?? {}] : [])
      withoutIgnored(recorded, rules.ignored, (name) => own.ignored.add(name));
    const { key, samples, recorded, errored, item_set_key, metric_set_key, broken, cost_estimated } = isRepriced
      ? await repriced(noting(db, own.writes), stored, record, rules)
      : stored;
    const contents = { key, samples, recorded, errored, item_set_key, metric_set_key, broken, cost_estimated };
    const row = runRow(task, record, run, contents, rules);
    if (row.arm_key !== stored.arm_key || isRepriced) own.runs.push({ before: stored.arm_key, row });
  }
  return own;
}

/**
 * Works out how stored tasks change when the rules go from `before` to `rules`, and writes nothing. Only tasks that the
 * change can touch are read, and not those that stand as they did for `ahead`, an earlier plan of the same change.
 */
export async function planRegrouping(db: Reader, before: RunRules, rules: RunRules, ahead?: Regrouping) {
  const plan: Regrouping = new Map();
  if (isSameRules(before, rules)) return plan;
  const ignoresOthers = differ(before.ignored, rules.ignored);
  const changeTo = remembering((recorded: string) => {
    const naming = ({ systems }: RunRules) => [systemNamed(systems, recorded), statedInName(systems, recorded)];
    return {
      name: differ(naming(before), naming(rules)),
      price: differ(priceOf(before.systems, recorded), priceOf(rules.systems, recorded)),
    };
  });
  for await (const task of eachTask(db)) {
    const change = changeTo(task.recorded_system ?? task.system);
    if (!ignoresOthers && !change.name && !change.price) continue;
    const known = task.status === 'running' ? undefined : ahead?.get(task.key);
    plan.set(task.key, known?.seen === JSON.stringify(task) ? known : await regroup(db, task, rules, change.price));
  }
  return plan;
}

/**
 * Brings stored tasks in step with the definitions, which were `before`: their systems' names, their arms and their
 * estimated costs. Returns the ignored settings that no run has.
 */
export async function regroupArms(tx: Writer, before: RunRules, ahead?: Regrouping): Promise<string[]> {
  const rules = await readRunRules(tx);
  const tasks = [...(await planRegrouping(tx, before, rules, ahead)).values()];
  for (const write of tasks.flatMap(({ writes }) => writes)) await write(tx);
  const renamed = tasks.flatMap((task) => task.renamed ?? []);
  for (const named of groupBy(renamed, (task) => task.recorded_system ?? task.system).values())
    await writeSystem(tx, named);
  const runs = tasks.flatMap((task) => task.runs);
  await replaceRuns(
    tx,
    runs.map(({ row }) => row),
  );
  const arms = new Set(runs.flatMap(({ before, row }) => [before, row.arm_key]));
  await refreshRepeated(
    tx,
    [...arms].map((arm_key) => ({ arm_key })),
  );
  if (!differ(before.ignored, rules.ignored)) return [];
  return [...new Set(rules.ignored)].filter((name) => !tasks.some(({ ignored }) => ignored.has(name)));
}
