import type { JudgeRecord } from '@/lib/domain/records';
import { weakest } from '@/lib/domain/validation';
import type { OpenRun, OpenTask } from '../task/open-task';
import type { Judge, ReportMetric } from './types';

/** The share of verdicts that are there, of one for each metric and sample without an error; null where scores are not recorded by sample. */
function parseSuccessRate(runs: OpenRun[], metrics: string[]): number | null {
  let parsed = 0;
  let asked = 0;
  for (const run of runs) {
    const own = metrics.flatMap((metric) => run.metrics.get(metric) ?? []);
    const bySample = own.filter(({ detail, summary }) => detail.scored > 0 || summary.value === null);
    if (bySample.length === 0 && own.length > 0) return null;
    for (const { detail } of bySample) parsed += detail.scored;
    asked += Math.max(1, bySample.length) * (run.run.samples - run.errored_samples);
  }
  return asked > 0 ? parsed / asked : null;
}

function describe(judge: JudgeRecord, all: OpenRun[], metrics: ReportMetric[]): Judge {
  const scoring = all.filter((run) => judge.metrics.some((metric) => run.metrics.has(metric)));
  const runs = judge.datasets
    ? all.filter(({ run }) => judge.datasets!.includes(run.dataset))
    : scoring.length > 0
      ? scoring
      : all;
  const [ids, datasets] = [new Set(judge.metrics), new Set(runs.map(({ run }) => run.dataset))];
  const readings = runs.flatMap((run) => judge.metrics.flatMap((metric) => run.metrics.get(metric)?.reading ?? []));
  const { validated = judge.validated, agreement } = readings.length > 0 ? weakest(readings) : {};
  return {
    model: judge.model,
    rubric: judge.rubric ?? null,
    parse_success_rate: judge.parse_success_rate ?? parseSuccessRate(runs, judge.metrics),
    validated: validated ?? false,
    ...(agreement && { agreement }),
    scores: metrics
      .filter(({ id, dataset }) => ids.has(id) && datasets.has(dataset))
      .map(({ id, name, dataset, value, n, ci }) => ({ id, name, dataset, value, n, ci })),
    counts_unparsed: judge.counts_unparsed ?? false,
  };
}

/** The recorded judges, and an unnamed one for the metrics that only their description calls a judge's. */
export function judgesOf({ record, runs }: OpenTask, metrics: ReportMetric[]): Judge[] {
  const recorded = record.judges ?? [];
  const claimed = new Set(recorded.flatMap((judge) => judge.metrics));
  const unclaimed = new Set(
    metrics.filter(({ id, kind }) => kind === 'llm_judge' && !claimed.has(id)).map(({ id }) => id),
  );
  const unnamed = unclaimed.size > 0 ? [{ model: null, metrics: [...unclaimed] }] : [];
  return [...recorded, ...unnamed].map((judge) => describe(judge, runs, metrics));
}
