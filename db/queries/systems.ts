import { sql } from 'drizzle-orm';
import type { RunRules } from '@/lib/domain/systems';
import type { Reader, Writer } from '../executor';
import type { TaskRow } from '../rows';
import { select, update } from '../sql';
import { runMetrics, tasks } from '../sqlite/schema';
import { readDefinitions } from './definitions';

export const readSystems = async (db: Reader) => (await readDefinitions(db, ['systems'])).systems;

export async function readRunRules(db: Reader): Promise<RunRules> {
  const { settings, systems } = await readDefinitions(db, ['settings', 'systems']);
  return { ignored: settings.get('ignore') ?? [], systems };
}

/** For tasks that share their names. */
export async function writeSystem(tx: Writer, named: readonly [TaskRow, ...TaskRow[]]): Promise<void> {
  const [{ system, recorded_system }] = named;
  await tx.run(
    update(tasks, { system, recorded_system }, sql`${tasks.key} in ${tx.list(named.map((task) => task.key))}`),
  );
}

/** The names that records give their systems, whatever the project calls them. */
export async function readRecordedSystems(db: Reader): Promise<string[]> {
  const name = sql<string>`coalesce(${tasks.recorded_system}, ${tasks.system})`;
  return (await db.all(select({ name }, sql`from ${tasks} group by ${name}`))).map((row) => row.name);
}

/** The tasks whose record has this name, where the project shows another. */
export function readTasksRecordedAs(db: Reader, name: string) {
  return db.all(select({ key: tasks.key }, sql`from ${tasks} where ${tasks.recorded_system} = ${name}`));
}

export async function eraseFigures(tx: Writer, runKey: number, metric: string): Promise<void> {
  await tx.run(
    sql`delete from ${runMetrics} where ${runMetrics.run_key} = ${runKey} and ${runMetrics.metric} = ${metric}`,
  );
}
