import type { Reader } from '@/db/executor';
import { readVectors } from '@/db/queries/figures';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { unpackVector } from '@/lib/packing/vector';
import type { RunColumn } from '@/lib/services/figures/columns';
import { readRunColumns } from '@/lib/services/figures/stored';
import { alignWhereMixed } from '@/lib/services/reading/arms/items';
import { type Cell, cellOf, type Measure } from '@/lib/services/reading/arms/measure';
import { subsetRows } from '@/lib/services/reading/arms/subsets';
import { scoresSeen } from '@/lib/services/reading/arms/within';
import type { DecidedGroup } from './decide-group';
import type { Breakdown } from './types';

const MAX_TAG_VALUES = 100;
const UNTAGGED = '(not tagged)';

/** Scored attempts, and the item of each. */
interface Attempts {
  scores: Float64Array;
  items: Uint32Array;
}

/** One run's attempts by the tag's value. A tag may describe the answer as well as the item, so each arm's own is read. */
function attemptsByValue(scores: Float64Array, tag: RunColumn | undefined, itemAt: (at: number) => number) {
  const codes = tag?.codes ?? new Uint8Array(scores.length);
  const ends = new Uint32Array((tag?.marks.length ?? 1) + 1);
  for (let at = 0; at < scores.length; at++) if (!Number.isNaN(scores[at])) ends[codes[at]! + 1]!++;
  for (let code = 1; code < ends.length; code++) ends[code]! += ends[code - 1]!;
  const sorted: Attempts = { scores: new Float64Array(ends.at(-1)!), items: new Uint32Array(ends.at(-1)!) };
  for (let at = 0; at < scores.length; at++) {
    if (Number.isNaN(scores[at])) continue;
    const place = ends[codes[at]!]!++;
    sorted.scores[place] = scores[at]!;
    sorted.items[place] = itemAt(at);
  }
  return Array.from(ends.subarray(0, -1), (end, code) => ({
    name: code === 0 ? UNTAGGED : tag!.labels[code]!,
    scores: sorted.scores.subarray(ends[code - 1] ?? 0, end),
    items: sorted.items.subarray(ends[code - 1] ?? 0, end),
  })).filter(({ scores }) => scores.length > 0);
}

/** Each item once, with the mean of its attempts. */
function pooled(parts: readonly Attempts[]): Attempts {
  const totals = new Map<number, [sum: number, count: number]>();
  for (const { scores, items } of parts) {
    for (let at = 0; at < scores.length; at++) {
      const [sum, count] = totals.get(items[at]!) ?? [0, 0];
      totals.set(items[at]!, [sum + scores[at]!, count + 1]);
    }
  }
  return {
    scores: Float64Array.from(totals.values(), ([sum, count]) => sum / count),
    items: Uint32Array.from(totals.keys()),
  };
}

async function tagRows(db: Reader, shown: readonly { measure: Measure }[], metric: string, tag: string) {
  const lists = shown.map(({ measure }) => (measure.scores ? measure.runs : []));
  const keys = lists.flat().map(({ key }) => key);
  const tags = await readRunColumns(db, keys, `tag:${tag}`);
  const unlabelled = [...tags.values()].filter(({ labels }) => labels.length === 0);
  if (unlabelled.length > 0)
    return { rows: [], rows_left_out: Math.max(...unlabelled.map(({ marks }) => marks.length - 1)) };
  const vectors = await readVectors(db, keys, metric, 'sample');
  const repeats = await readRunColumns(db, keys, 'item');
  const alignment = await alignWhereMixed(db, lists);

  function cellsOf({ scores, runs, factors }: Measure): Map<string, Cell> {
    if (!scores) return new Map();
    const isMixed = runs.some((run) => run.item_set_key !== runs[0]!.item_set_key);
    const parts = runs.flatMap((run, at) => {
      const [items, factor] = [repeats.get(run.key), factors[at]! / scores.scale];
      const places = isMixed ? alignment.placementOf(run)?.places : undefined;
      const stored = scoresSeen(unpackVector(vectors.get(run.key)!.packed), run, metric, 'samples');
      return attemptsByValue(factor === 1 ? stored : stored.map((score) => score * factor), tags.get(run.key), (at) => {
        const item = items ? items.marks[items.codes[at]!]! - 1 : at;
        return places ? places[item]! : item;
      });
    });
    const isRepeated = runs.length > 1 || repeats.has(runs[0]!.key);
    const clusters = isMixed ? undefined : scores.clusters;
    return new Map(
      [...groupBy(parts, ({ name }) => name)].map(([name, own]) => {
        const part = isRepeated || own.length > 1 ? pooled(own) : own[0]!;
        return [name, cellOf(part.scores, scores, clusters && part.items.map((item) => clusters[item]!))!];
      }),
    );
  }
  const columns = shown.map(({ measure }) => cellsOf(measure));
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

/** The deciding metric by `subset` or `tag:NAME`, for every arm that has a value, the best first. */
export async function breakdownOf(
  db: Reader,
  { decision, sources, group }: DecidedGroup,
  by: string,
): Promise<Breakdown> {
  const shown = decision.verdicts
    .map(({ arm }) => arm)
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
