import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import type { Observation } from '@/lib/stats/changes';
import { rescaled } from '@/lib/stats/estimate';
import { align, type ItemScores } from './item-scores';
import { alignWhereMixed } from './items';
import { type Cell, converted, type Measure, measureArms } from './measure';

/** Scores of about this many items are unpacked at a time. */
const BATCH_ITEMS = 2_000_000;

/** Runs on one dataset, in order, that are to be seen one by one. */
export interface RunSeries {
  runs: readonly RunRow[];
  metric: string;
}

/** One run's figures, on the scale of its series. */
export interface RunFigures extends Cell, Pick<Measure, 'estimate' | 'scores'> {
  run: RunRow;
}

function* batchesOf<Series extends RunSeries>(all: readonly Series[]): Generator<Series[]> {
  for (const alike of groupBy(all, ({ runs, metric }) => `${metric}\n${runs[0]!.dataset}`).values()) {
    let [batch, items]: [Series[], number] = [[], 0];
    for (const series of alike) {
      batch.push(series);
      items += series.runs.reduce((sum, run) => sum + (run.recorded ?? 0), 0);
      if (items < BATCH_ITEMS && series !== alike.at(-1)) continue;
      yield batch;
      [batch, items] = [[], 0];
    }
  }
}

function onOneScale(measures: readonly Measure[]): RunFigures[] {
  const largest = measures.reduce((most, { scale }) => Math.max(most, scale ?? 1), 1);
  return measures.map(({ runs, value, n, ci, estimate, scores, scale }) => {
    const factor = largest / (scale ?? largest);
    const cell = converted({ value: value!, n, ci }, factor);
    return {
      run: runs[0]!,
      value: cell.value,
      n,
      ci: cell.ci,
      estimate: estimate && rescaled(estimate, factor),
      scores: scores && (factor === 1 ? scores : { ...scores, scale: scores.scale * factor }),
    };
  });
}

/** Hands each series the figures of those of its runs that have a value, and keeps only what `read` makes of them. */
export async function readSeries<Series extends RunSeries, Result>(
  db: Reader,
  all: readonly Series[],
  read: (series: Series, figures: RunFigures[]) => Result,
): Promise<Result[]> {
  const results = new Map<Series, Result>();
  for (const batch of batchesOf(all)) {
    const lists = batch.map(({ runs }) => runs);
    const alone = lists.flat().map((run) => ({ runs: [run] as [RunRow] }));
    const measures = await measureArms(db, alone, batch[0]!.metric, await alignWhereMixed(db, lists), () => true);
    let end = 0;
    for (const series of batch) {
      const own = measures.slice(end, end + series.runs.length);
      end += own.length;
      results.set(series, read(series, onOneScale(own.filter(({ value }) => value !== null))));
    }
  }
  return all.map((series) => results.get(series)!);
}

/** Null unless every run has scores, and their items mostly overlap. */
function alignedScores(figures: readonly RunFigures[]): readonly ItemScores[] | null {
  if (figures.length === 0 || figures.some(({ scores }) => !scores)) return null;
  const lists = figures.map(({ scores }) => scores!);
  const distinct = [...new Map(lists.map((own) => [own.items, own])).values()];
  const longest = distinct.reduce((most, { values }) => Math.max(most, values.length), 0);
  const seen = new Set(distinct.length > 1 ? distinct.flatMap(({ items }) => [...items!]) : []);
  return seen.size < 2 * longest ? align(lists) : null;
}

export function observationsOf(figures: readonly RunFigures[], positionOf: (run: RunRow) => number): Observation[] {
  const aligned = alignedScores(figures);
  return figures.map(({ run, value, estimate }, at) => ({
    position: positionOf(run),
    value,
    estimate,
    scores: aligned?.[at] ?? null,
  }));
}
