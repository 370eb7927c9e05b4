/**
 * What is counted of a run's columns at sealing, so that findings and breakdowns need not go through its samples. No
 * count rests on a direction or a pass mark: a 0/1 metric is counted for either side failing.
 */
import { isAmount } from '@/lib/domain/metric-id';
import { OUTCOMES, outcomeOf } from '@/lib/domain/outcome';
import { marksOf } from '@/lib/packing/column';
import type { SortedRun } from '@/lib/packing/sorted-run';
import { classifyScores, openPasses } from '@/lib/packing/vector';
import { tallyAnswers } from './answer-tally';
import type { ColumnName, RunColumn } from './columns';
import type { Figures } from './run-figures';
import { type ShapeTally, tallyShapes } from './shape-tally';
import { passesByCode } from './tag-tally';

/** A smaller run is counted when it is asked about, which takes no longer than reading its counts would. */
const TALLIED_FROM_SAMPLES = 2_000;
/** Beside the primary one, so that sealing a run of many metrics and many tags stays cheap. */
const MOST_TALLIED_METRICS = 4;

/** The tally of the shapes: where a 0 fails, and where a 1 does. */
export type ShapesBySide = [ShapeTally, ShapeTally];

/** A column's stored tally on one metric, if it has one. */
export function tallyOn<Tally>(stored: string | undefined, metric: string): Tally | undefined {
  const byMetric = JSON.parse(stored ?? '{}');
  return Object.hasOwn(byMetric, metric) ? byMetric[metric] : undefined;
}

/** Takes note of a run's figures as they are made, and then counts its columns. */
export class Tallier {
  /** The packed scores of the metrics that are counted. */
  private readonly scores = new Map<string, Buffer>();

  constructor(
    private readonly sorted: SortedRun,
    private readonly primary: string | null | undefined,
  ) {}

  see({ metric, scores }: Figures): void {
    if (this.sorted.size < TALLIED_FROM_SAMPLES || !scores || isAmount(metric)) return;
    if ((this.scores.size < MOST_TALLIED_METRICS || metric === this.primary) && openPasses(scores))
      this.scores.set(metric, scores);
  }

  tallyOf(name: ColumnName, columns: ReadonlyMap<ColumnName, RunColumn>): object | null {
    const { errored, size, itemSet } = this.sorted;
    const column = columns.get(name)!;
    if (name === 'answer') return tallyAnswers((other) => columns.get(other), errored);
    if (name === 'shape') return this.byMetric((packed) => this.shapesBySide(packed, columns));
    if (column.labels.length === 0 || size !== itemSet.items.length) return null;
    return this.byMetric((packed) => passesByCode(column, openPasses(packed)!));
  }

  private byMetric(count: (packed: Buffer) => object): object | null {
    if (this.scores.size === 0) return null;
    return Object.fromEntries([...this.scores].map(([metric, packed]) => [metric, count(packed)]));
  }

  private shapesBySide(packed: Buffer, columns: ReadonlyMap<ColumnName, RunColumn>): ShapeTally[] {
    const { errored, erroredPositions, size } = this.sorted;
    const [answers, expected = null] = [columns.get('answer'), columns.get('expected')];
    const known = { answered: size - erroredPositions.length, answerAt: answers ? marksOf(answers) : null, expected };
    const error = OUTCOMES.indexOf('errored');
    return ([0, 1] as const).map((failing) => {
      const outcomes = classifyScores(packed, (score) =>
        OUTCOMES.indexOf(outcomeOf(score, false, { by: 'verdict', failing })),
      );
      for (let at = errored.indexOf(1); at >= 0; at = errored.indexOf(1, at + 1)) outcomes[at] = error;
      return tallyShapes(columns.get('shape')!, { ...known, outcomes });
    });
  }
}
