import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readRuns } from '@/db/queries/runs';
import { judgesOn } from '@/lib/domain/arm';
import { Problem } from '@/lib/domain/errors';
import { readScoredRun } from '@/lib/services/reading/judges/scored-run';
import { judgedRuns } from '@/lib/services/reading/samples/selection';
import type { OpenMetric, OpenRun, OpenTask } from '@/lib/services/reading/task/open-task';
import type { JudgeQuery } from './query';
import type { Subject } from './types';

export const judgesIn = ({ metrics }: OpenRun): OpenMetric[] =>
  [...metrics.values()].filter(({ reading, detail }) => reading.kind === 'llm_judge' && detail.scored > 0);

/** The primary metric where that is a judge's, else the first that is. */
function firstJudge({ task, runs }: OpenTask, dataset: string | undefined): string {
  for (const open of runs.filter(({ run }) => (dataset ?? run.dataset) === run.dataset)) {
    const ids = judgesIn(open).map(({ reading }) => reading.id);
    if (ids.length > 0) return ids.find((id) => id === open.primary) ?? ids[0]!;
  }
  throw new Problem('invalid', `judge: no sample of ${task.id} has a judge's score. Name the metric to measure.`, {
    field: 'judge',
  });
}

/** The run and the metric that a query is about. */
export async function openJudge(db: Reader, opened: OpenTask, { judge: named, dataset }: JudgeQuery) {
  const having = judgedRuns(opened, { dataset, metric: named ?? firstJudge(opened, dataset) });
  const { open, metric } = having.find((own) => own.metric!.detail.scored > 0) ?? having[0]!;
  const { id } = metric!.reading;
  const definitions = await readDefinitions(db, ['metrics', 'datasets']);
  // As stored: an open run's counts are filled in while it is being pushed.
  const run = (await readRuns(db, [opened.task.key])).find(({ key }) => key === open.run.key);
  const judge = run && (await readScoredRun(db, run, id, definitions));
  if (!judge)
    throw new Problem('invalid', `judge: no sample of ${open.run.dataset} has a score on ${id}.`, { field: 'judge' });
  const recorded = judgesOn(opened.record.judges, open.run.dataset).find(({ metrics }) => metrics.includes(id));
  const subject: Subject = {
    ...{ report_id: opened.task.id, system: opened.task.system, dataset: open.run.dataset, judge: id },
    ...{ model: recorded?.model ?? null, rubric: recorded?.rubric ?? null, total: judge.detail.scored },
  };
  return { open, reading: metric!.reading, definitions, judge, subject };
}

export type OpenJudge = Awaited<ReturnType<typeof openJudge>>;
