/** From a curve's figures to its points, its changes and its best checkpoint. */
import type { RunRow } from '@/db/rows';
import { bestFirst, isDirected } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import { differingPaths } from '@/lib/services/reading/arms/differences';
import { contrastOf } from '@/lib/services/reading/arms/evidence';
import { pairByItem } from '@/lib/services/reading/arms/item-scores';
import { averaged } from '@/lib/services/reading/arms/measure';
import type { Readings } from '@/lib/services/reading/arms/readings';
import { observationsOf, type RunFigures } from '@/lib/services/reading/arms/series';
import { CHANGE_LEVEL, type Cut, evidenceOf, findChanges } from '@/lib/stats/changes';
import { testContrast } from '@/lib/stats/contrast';
import { percentile } from '@/lib/stats/summary';
import type { Curve } from './curves';
import type { Change, HistorySeries, Peak, Point } from './types';
import { verdictOn } from './verdict';

/** What a query's runs are traced with. */
export interface Tracing {
  metric?: string;
  systemOf: (run: RunRow) => string;
  definitions: Definitions;
  readings: Readings;
  zone: string;
}

/** A setting that differs between more than this many runs in a row, such as a commit, marks nothing. */
const FEW_RUNS = 3;

function pointsOf({ stops }: Curve, figures: readonly RunFigures[]): Point[] {
  const sizes = Float64Array.from(figures, ({ run, n }) => (run.finished ? (n ?? Number.NaN) : Number.NaN));
  const usualSize = percentile(sizes, 0.5) ?? 0;
  const settings = figures.map(({ run }) => stops.get(run)!.settings);
  const changed = settings.map((own, at) =>
    at === 0 || own === settings[at - 1] ? [] : differingPaths([settings[at - 1]!, own]),
  );
  const always =
    figures.length > FEW_RUNS ? changed.slice(1).reduce((a, b) => a.filter((path) => b.includes(path))) : [];
  return figures.map(({ run, value, ci, n }, at) => ({
    task_id: run.task_id,
    started_at: new Date(run.started_at).toISOString(),
    step: stops.get(run)!.step,
    value,
    ci,
    n,
    partial: !run.finished || (n ?? Infinity) < usualSize / 2,
    broken: run.broken,
    changed: changed[at]!.filter((path) => !always.includes(path)),
  }));
}

function changesOf({ stops, better }: Curve, figures: readonly RunFigures[], cuts: readonly Cut[]): Change[] {
  return cuts.map(({ at, p }, index) => {
    const sides = [figures.slice(cuts[index - 1]?.at ?? 0, at), figures.slice(at, cuts[index + 1]?.at)] as const;
    const [before, after] = [averaged(sides[0]).value, averaged(sides[1]).value];
    const [from, to] = [figures[at - 1]!, figures[at]!];
    const settings = [from, to].map(({ run }) => stops.get(run)!.settings);
    const settingAt = (side: number, path: string) => JSON.parse(settings[side]!.get(path) ?? 'null');
    const pairs = from.scores && to.scores && pairByItem(from.scores, to.scores);
    return {
      from: from.run.task_id,
      to: to.run.task_id,
      difference: after - before,
      p,
      before,
      after,
      runs_before: sides[0].length,
      runs_after: sides[1].length,
      worse: isDirected(better) ? bestFirst(before, after, better) < 0 : null,
      broken: from.run.broken === null ? to.run.broken : null,
      settings: differingPaths(settings).map((path) => ({
        path,
        before: settingAt(0, path),
        after: settingAt(1, path),
      })),
      turned: pairs?.n ? { higher: pairs.higher, lower: pairs.lower, shared: pairs.n } : null,
    };
  });
}

function peakOf({ axis, better }: Curve, figures: readonly RunFigures[]): Peak | null {
  if (axis !== 'step' || !isDirected(better) || figures.length < 2) return null;
  const best = figures.reduce((leader, own) => (bestFirst(own.value, leader.value, better) <= 0 ? own : leader));
  const last = figures.at(-1)!;
  const tested = best === last ? null : contrastOf(best, last);
  // Any of the earlier checkpoints could have been the luckiest.
  const p = tested && Math.min(1, testContrast(tested).p * (figures.length - 1));
  return {
    best: best.run.task_id,
    last: last.run.task_id,
    difference: last.value - best.value,
    p,
    evidence: tested?.evidence ?? null,
    behind: p !== null && p <= CHANGE_LEVEL && bestFirst(0, tested!.difference, better) < 0,
  };
}

/** Null where no run has a value. */
export function trace(curve: Curve, figures: readonly RunFigures[], zone: string): HistorySeries | null {
  if (figures.length === 0) return null;
  const { system, dataset, metric, better, label, axis, stops } = curve;
  const points = pointsOf(curve, figures);
  const full = figures.filter((_, at) => !points[at]!.partial);
  const observations = observationsOf(full, (run) => stops.get(run)!.position);
  const series = {
    system,
    dataset,
    metric,
    better,
    label,
    axis,
    evidence: evidenceOf(observations),
    points,
    changes: changesOf(curve, full, findChanges(observations)),
    peak: peakOf(curve, full),
  };
  return { ...series, ...verdictOn(series, zone) };
}
