/** Which metric a review is about, and whether its score can be one of that metric's. */
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readMetricSets } from '@/db/queries/metrics';
import { readRuns } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import type { Definitions } from '@/lib/domain/definitions';
import { nearestHint } from '@/lib/domain/nearest';
import { verdictScores } from '@/lib/domain/review';
import { metricNamed } from '@/lib/services/reading/samples/selection';
import { requireTask } from '@/lib/services/reading/task/find';
import { type OpenRun, openUnvalidated } from '@/lib/services/reading/task/open-task';
import { type ReviewLine, refusal } from './lines';

export function runOfLine(runs: readonly RunRow[], line: ReviewLine): RunRow {
  const run = runs.find(({ dataset }) => dataset === line.dataset);
  if (run) return run;
  const hint = nearestHint(
    line.dataset,
    runs.map(({ dataset }) => dataset),
  );
  throw refusal(line, 'dataset', `the task has no dataset ${JSON.stringify(line.dataset)}.${hint}`);
}

function checkedMetric(open: OpenRun, line: ReviewLine, definitions: Definitions): string | null {
  const metric = metricNamed(open, line.metric ?? open.primary ?? '');
  if (!metric && line.metric) {
    const hint = nearestHint(line.metric, [...open.metrics.keys()]);
    throw refusal(line, 'metric', `${line.dataset} has no metric ${JSON.stringify(line.metric)}.${hint}`);
  }
  if (typeof line.score !== 'number') return metric?.reading.id ?? null;
  if (!metric) throw refusal(line, 'score', `${line.dataset} has no metric to score.`);
  const ends = verdictScores(metric);
  const range = definitions.metrics.get(metric.reading.id)?.range;
  const [least, most] = range ?? (ends ? [0, ends.pass + ends.fail] : [-Infinity, Infinity]);
  const scale = range ? metric.summary.scale : 1;
  if (line.score * scale < least || line.score * scale > most)
    throw refusal(
      line,
      'score',
      `the samples' scores on ${metric.reading.id} go from ${least / scale} to ${most / scale}.`,
    );
  return metric.reading.id;
}

export async function withMetricIds(
  db: Reader,
  id: string,
  lines: readonly ReviewLine[],
): Promise<readonly ReviewLine[]> {
  const runs = await readRuns(db, [(await requireTask(db, id)).key]);
  const recorded = await readMetricSets(
    db,
    runs.map((run) => run.metric_set_key),
  );
  // A running task's figures take a while to work out, and a verdict on a metric's own id needs none.
  const isPlain = (line: ReviewLine) =>
    recorded.get(runOfLine(runs, line).metric_set_key)!.includes(line.metric!) && typeof line.score !== 'number';
  if (lines.every(isPlain)) return lines;
  const [opened, definitions] = [await openUnvalidated(db, id), await readDefinitions(db)];
  const byRun = new Map(opened.runs.map((open): [RunRow, OpenRun] => [open.run, open]));
  const present = [...byRun.keys()];
  return lines.map((line) => ({
    ...line,
    metric: checkedMetric(byRun.get(runOfLine(present, line))!, line, definitions),
  }));
}
