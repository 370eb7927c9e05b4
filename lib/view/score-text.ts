import { groupBy } from '@/lib/domain/group-by';
import { COST } from '@/lib/domain/metric-id';
import { columnFormat, DASH, type ValueFormat } from './format';

/** Stands before a cost that comes from tokens and a price. */
export const ESTIMATE_SIGN = '≈';
export const ESTIMATE_WORDS = 'estimated from tokens and a price';

type Scored = { score: { metric: string; value: number; estimated: boolean } | null };

/** Words the scores of a list of tasks, with one precision for each metric. */
export function scoreText(tasks: readonly { datasets: Scored[] }[]): (run: Scored) => string {
  const scores = tasks.flatMap(({ datasets }) => datasets.flatMap(({ score }) => score ?? []));
  const formats = new Map(
    [...groupBy(scores, ({ metric }) => metric)].map(([metric, own]) => [
      metric,
      columnFormat(
        own.map(({ value }) => value),
        metric,
        'cell',
      ),
    ]),
  );
  return ({ score }) =>
    score ? (score.estimated ? ESTIMATE_SIGN : '') + formats.get(score.metric)!(score.value) : DASH;
}

/** The format of an arm's value on a metric, with the sign where that is an estimated cost. */
export function marking(
  format: ValueFormat,
  metric: string,
  { cost_estimated }: { cost_estimated: boolean },
): ValueFormat {
  if (metric !== COST || !cost_estimated) return format;
  return (value) => (typeof value === 'number' ? ESTIMATE_SIGN : '') + format(value);
}
