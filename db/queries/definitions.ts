import { sql } from 'drizzle-orm';
import {
  type DatasetDefinition,
  DEFINITION_KINDS,
  type DefinitionKind,
  type Definitions,
  type MetricDefinition,
} from '@/lib/domain/definitions';
import type { Reader, Writer } from '../executor';
import { together } from '../gathered';
import { rowsOf } from '../sql';
import { definitions } from '../sqlite/schema';

/** Sections other than `kinds` are left empty. */
export async function readDefinitions(db: Reader, kinds = DEFINITION_KINDS): Promise<Definitions> {
  const rows = await db.all(
    rowsOf(
      definitions,
      sql`where ${definitions.kind} in ${db.list(kinds)} order by ${definitions.kind}, ${definitions.id}`,
    ),
  );
  const read = Object.fromEntries(DEFINITION_KINDS.map((kind) => [kind, new Map()])) as Definitions;
  for (const { kind, id, body } of rows) read[kind].set(id, JSON.parse(body));
  return read;
}

const readNamed = together((db, asks: { metric: string; datasets: readonly string[] }[]) => {
  const { kind, id } = definitions;
  const metrics = db.list(asks.map(({ metric }) => metric));
  const datasets = db.list([...new Set(asks.flatMap((ask) => ask.datasets))]);
  return db.all(
    rowsOf(
      definitions,
      sql`where (${kind} = 'metrics' and ${id} in ${metrics}) or (${kind} = 'datasets' and ${id} in ${datasets})`,
    ),
  );
});

/** What the project says of one metric and of some datasets, without reading the rest. */
export async function readSampling(db: Reader, metric: string, datasets: readonly string[]) {
  const rows = (await readNamed(db, { metric, datasets })).filter(({ kind, id }) =>
    kind === 'metrics' ? id === metric : datasets.includes(id),
  );
  const bodies = <Body>(wanted: DefinitionKind) =>
    new Map(rows.filter((row) => row.kind === wanted).map((row): [string, Body] => [row.id, JSON.parse(row.body)]));
  return {
    range: bodies<MetricDefinition>('metrics').get(metric)?.range,
    datasets: bodies<DatasetDefinition>('datasets'),
  };
}

/** Adds or replaces definitions of one kind, by id. */
export async function writeSection(tx: Writer, kind: DefinitionKind, bodies: ReadonlyMap<string, object>) {
  if (bodies.size === 0) return;
  await tx.run(
    sql`delete from ${definitions} where ${definitions.kind} = ${kind} and ${definitions.id} in ${tx.list([...bodies.keys()])}`,
  );
  await tx.insert(
    definitions,
    [...bodies].map(([id, body]) => ({ kind, id, body: JSON.stringify(body) })),
  );
}

export async function eraseDefinition(tx: Writer, kind: DefinitionKind, id: string): Promise<boolean> {
  return (
    (await tx.run(sql`delete from ${definitions} where ${definitions.kind} = ${kind} and ${definitions.id} = ${id}`)) >
    0
  );
}
