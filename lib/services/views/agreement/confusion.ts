import type { VerdictScores } from '@/lib/domain/review';
import { type Cell, kappaOf, scoresIn, tableOf } from '@/lib/stats/agreement';
import { columnFormat } from '@/lib/view/format';

const MOST_CLASSES = 11;
const BANDS = 5;

function banded(cells: readonly Cell[], least: number, most: number) {
  const width = (most - least) / BANDS;
  const edges = Array.from({ length: BANDS + 1 }, (_, at) => least + at * width);
  const format = columnFormat(edges);
  return {
    classes: edges.slice(1).map((edge, at) => `${format(edges[at])} to ${format(edge)}`),
    table: tableOf(cells, BANDS, (score) => edges.findLastIndex((edge, at) => at < BANDS && edge <= score)),
    kappa: null,
  };
}

/** The confusion table, and its kappa where the scores are a few classes. `ends` name the scores that are verdicts. */
export function confusionOf(cells: readonly Cell[], ends: VerdictScores) {
  const scores = ends ? [ends.fail, ends.pass].sort((a, b) => a - b) : scoresIn(cells);
  if (scores.length > MOST_CLASSES) return banded(cells, scores[0]!, scores.at(-1)!);
  const table = tableOf(cells, scores.length, (score) => scores.indexOf(score));
  const format = columnFormat(scores);
  return {
    classes: scores.map((score) => (ends ? (score === ends.pass ? 'pass' : 'fail') : format(score))),
    table,
    kappa: kappaOf(table),
  };
}
