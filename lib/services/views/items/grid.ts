/** Every arm's verdict on every item, worked out from scores and answer marks. No text is read. */
import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import type { FailureRule } from '@/lib/domain/outcome';
import { readRunColumns } from '@/lib/services/figures/stored';
import type { Alignment } from '@/lib/services/reading/arms/items';
import {
  FAILED,
  FLAKY,
  PASSED,
  readItemOfSamples,
  readSampleVerdicts,
  readVerdicts,
} from '@/lib/services/reading/arms/verdicts';
import { packVerdicts, type VerdictBits } from './verdict-bits';

/** An arm's runs that can be judged, each with its rule. */
export type JudgedRuns = { run: RunRow; rule: FailureRule }[];

export interface Grid {
  alignment: Alignment;
  /** By arm. */
  columns: { bits: VerdictBits; items: number; failed: number }[];
  /** By item: how many arms have each verdict. */
  passed: Uint32Array;
  failed: Uint32Array;
  flaky: Uint32Array;
  sameWrong: Uint8Array;
  /** The items that two arms have a verdict on, or the only arm, hardest first. */
  order: Uint32Array;
  /** Items that only one of several arms has a verdict on. */
  unshared: number;
  subsets: string[];
  /** Which of the questions with its id an item is, where it is not the first. */
  namesakes: Map<number, number>;
}

/** Those of the items that all arms fail on which every judged attempt gave one answer. */
async function sameAnswers(db: Reader, alignment: Alignment, arms: JudgedRuns[], metric: string, allFail: Uint8Array) {
  const same = allFail.slice();
  const marks = new Uint32Array(same.length);
  for (const { run, rule } of arms.flat()) {
    if (!same.includes(1)) break;
    const { places } = alignment.placementOf(run)!;
    const column = (await readRunColumns(db, [run.key], 'answer')).get(run.key);
    const itemOf = await readItemOfSamples(db, run);
    const verdicts = await readSampleVerdicts(db, run, metric, rule);
    for (let at = 0; at < run.samples; at++) {
      const item = places[itemOf ? itemOf[at]! : at]!;
      if (!same[item] || !verdicts[at]) continue;
      const mark = column ? column.marks[column.codes[at]!]! : 0;
      marks[item] ||= mark;
      if (mark === 0 || mark !== marks[item]) same[item] = 0;
    }
  }
  return same;
}

/** By the share of arms that fail, a flaky one counting half; then by how many arms say so; then in the runs' order. */
function hardestFirst(
  { passed, failed, flaky }: Pick<Grid, 'passed' | 'failed' | 'flaky'>,
  arms: number,
  least: number,
) {
  const alike = new Map<number, { share: number; judged: number; items: number[] }>();
  let unshared = 0;
  for (let item = 0; item < passed.length; item++) {
    const judged = passed[item]! + failed[item]! + flaky[item]!;
    if (judged < least) {
      unshared += Math.min(1, judged);
      continue;
    }
    const halves = 2 * failed[item]! + flaky[item]!;
    const key = halves * (arms + 1) + judged;
    (alike.get(key) ?? alike.set(key, { share: halves / judged, judged, items: [] }).get(key)!).items.push(item);
  }
  const ranked = [...alike.values()].sort((a, b) => b.share - a.share || b.judged - a.judged);
  return { order: Uint32Array.from(ranked.flatMap(({ items }) => items)), unshared };
}

function namesakesOf({ ids, subsets, placementOf }: Alignment, runs: RunRow[]): Map<number, number> {
  const namesakes = new Map<number, number>();
  const seen = new Map<string, number>();
  const [first] = runs.map((run) => placementOf(run)!.places.length);
  for (let item = 0; ids.length !== first && item < ids.length; item++) {
    const key = `${subsets[item]}\n${ids[item]}`;
    const earlier = seen.get(key) ?? 0;
    if (earlier > 0) namesakes.set(item, earlier);
    seen.set(key, earlier + 1);
  }
  return namesakes;
}

/** With `only`, the other items have no verdicts. */
export async function buildGrid(
  db: Reader,
  alignment: Alignment,
  arms: JudgedRuns[],
  metric: string,
  only?: Uint8Array,
): Promise<Grid> {
  const size = alignment.ids.length;
  const [passed, failed, flaky] = [new Uint32Array(size), new Uint32Array(size), new Uint32Array(size)];
  const columns: Grid['columns'] = [];
  const verdicts = new Uint8Array(size);
  for (const runs of arms) {
    verdicts.fill(0);
    for (const { run, rule } of runs) {
      const { places } = alignment.placementOf(run)!;
      const own = await readVerdicts(db, run, metric, rule);
      for (let at = 0; at < own.length; at++) if (!only || only[places[at]!]) verdicts[places[at]!]! |= own[at]!;
    }
    const tally = new Uint32Array(4);
    for (let item = 0; item < size; item++) {
      const verdict = verdicts[item]!;
      tally[verdict]!++;
      if (verdict === PASSED) passed[item]!++;
      else if (verdict === FAILED) failed[item]!++;
      else if (verdict === FLAKY) flaky[item]!++;
    }
    columns.push({ bits: packVerdicts(verdicts), items: size - tally[0]!, failed: tally[FAILED]! });
  }
  // One arm agreeing with itself says nothing of a label.
  const allFail = new Uint8Array(size).map((_, item) =>
    Number(failed[item]! > 1 && passed[item]! + flaky[item]! === 0),
  );
  return {
    ...{ alignment, columns, passed, failed, flaky },
    ...hardestFirst({ passed, failed, flaky }, arms.length, Math.min(2, arms.length)),
    sameWrong: await sameAnswers(db, alignment, arms, metric, allFail),
    subsets: [...new Set(alignment.subsets)].filter(Boolean),
    namesakes: namesakesOf(
      alignment,
      arms.flat().map(({ run }) => run),
    ),
  };
}
