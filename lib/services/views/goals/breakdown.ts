import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { byText } from '@/lib/domain/decision/order';
import { type Alignment, alignRuns, readSamplePlaces } from '@/lib/services/reading/arms/items';
import type { Cell, Measure } from '@/lib/services/reading/arms/measure';
import { cellOf } from '@/lib/services/reading/arms/measure';
import { subsetRows } from '@/lib/services/reading/arms/subsets';
import { scanSamples } from '@/lib/services/reading/samples/read';
import type { DecidedGroup } from './decide-group';
import type { Breakdown } from './types';

const BEST_ARMS = 6;
const MAX_TAG_VALUES = 100;
const UNTAGGED = '(not tagged)';

/** The aligned item of the sample at each position. */
async function itemsByPosition(db: Reader, alignment: Alignment, run: RunRow): Promise<Int32Array> {
  const placesOf = await readSamplePlaces(db, alignment, run);
  const items = new Int32Array(run.samples);
  for (const item of alignment.placementOf(run)!.places)
    for (const { position } of placesOf(item)) items[position] = item;
  return items;
}

/** A tag may describe the answer as well as the item, so each arm's own samples are read. */
async function cellsByTag(db: Reader, measure: Measure, metric: string, tag: string): Promise<Map<string, Cell>> {
  if (!measure.scores) return new Map();
  const totals = new Map<string, Map<number, { sum: number; attempts: number }>>();
  const alignment = await alignRuns(db, measure.runs);
  for (const [at, run] of measure.runs.entries()) {
    const itemAt = await itemsByPosition(db, alignment, run);
    const factor = measure.factors[at]! / measure.scores.scale;
    for await (const batch of scanSamples(db, run)) {
      for (const { position, sample } of batch) {
        const score = sample.scores[metric];
        if (score === undefined || sample.error !== null) continue;
        const name = Object.hasOwn(sample.tags, tag) ? sample.tags[tag]! : UNTAGGED;
        const items = totals.get(name) ?? totals.set(name, new Map()).get(name)!;
        const id = itemAt[position]!;
        const { sum = 0, attempts = 0 } = items.get(id) ?? {};
        items.set(id, { sum: sum + score * factor, attempts: attempts + 1 });
      }
    }
  }
  return new Map(
    [...totals].map(([name, items]) => {
      const means = Float64Array.from(items.values(), ({ sum, attempts }) => sum / attempts);
      return [name, cellOf(means, measure.scores!)!];
    }),
  );
}

async function tagRows(db: Reader, shown: readonly { measure: Measure }[], metric: string, tag: string) {
  const columns: Map<string, Cell>[] = [];
  for (const { measure } of shown) columns.push(await cellsByTag(db, measure, metric, tag));
  const sizeOf = (name: string) => Math.max(...columns.map((cells) => cells.get(name)?.n ?? 0));
  const names = [...new Set(columns.flatMap((cells) => [...cells.keys()]))]
    .map((name) => ({ name, size: sizeOf(name) }))
    .sort((a, b) => b.size - a.size || byText(a.name, b.name));
  return {
    rows: names
      .slice(0, MAX_TAG_VALUES)
      .map(({ name }) => ({ name, depth: 0, cells: columns.map((cells) => cells.get(name) ?? null) })),
    rows_left_out: Math.max(0, names.length - MAX_TAG_VALUES),
  };
}

/** The deciding metric by `subset` or `tag:NAME`, for the best few arms, the recommended one, the baseline and one that is `asked` for. */
export async function breakdownOf(
  db: Reader,
  { decision, sources, baseline, group }: DecidedGroup,
  by: string,
  asked?: string,
): Promise<Breakdown> {
  const shown = decision.verdicts
    .map(({ arm }) => arm)
    .filter(
      (arm, place) =>
        place < BEST_ARMS || arm.label === asked || arm === baseline || arm === decision.recommended?.verdict.arm,
    )
    .filter(({ finished, value }) => finished && value !== null)
    .map((arm) => sources.get(arm)!);
  const table =
    by === 'subset'
      ? {
          rows: await subsetRows(
            db,
            shown.map(({ arm }) => arm),
            group.metric,
          ),
          rows_left_out: 0,
        }
      : await tagRows(db, shown, group.metric, by.slice('tag:'.length));
  return { by, arms: shown.map(({ arm }) => arm.label), ...table };
}
