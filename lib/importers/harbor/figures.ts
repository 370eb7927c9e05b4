import type { MetricInfo, ReportedValue } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, member } from '../parsing/json';
import { passAtK } from '../recording/agents';
import type { Job } from './job';
import { rewardMetric, type Trials } from './trials';

/** The tasks that each agent was to try. Known only where the job has one dataset. */
export function plannedTasks({ result, config }: Job): number | null {
  const sets = asArray(config.datasets).length + Math.min(1, asArray(config.tasks).length);
  const each = (asArray(config.agents).length || 1) * (asCount(config.n_attempts) || 1);
  return sets === 1 ? asCount((asCount(result.n_total_trials) ?? Number.NaN) / each) : null;
}

/**
 * The job's own figures for some trials. With one reward a figure is named after its aggregate, such as `mean`.
 * With several it is named after the reward, and only the job's configuration tells the aggregate.
 */
export function figuresOf(job: Job, trials: Trials): { reported: ReportedValue[]; metrics: MetricInfo[] } {
  const stated = asObject(member(job.evals, trials.evalKey));
  const n = Math.max(plannedTasks(job) ?? 0, trials.attempts.size);
  const { reported, metrics } = passAtK('harbor', stated.pass_at_k, n);
  const aggregates = asArray(job.config.metrics).map((metric) => asObject(metric).type);
  const lists = asArray(stated.metrics);
  const values = new Map<string, ReportedValue>();
  for (const [at, figures] of lists.entries()) {
    // The dataset's own metrics come before the job's.
    const aggregate = aggregates[at - lists.length + aggregates.length] ?? 'mean';
    for (const [name, given] of Object.entries(asObject(figures))) {
      const reward = name === 'mean' && trials.metrics.size === 1 ? trials.primary : trials.metrics.get(name);
      const isMean = reward && aggregate === 'mean';
      const metric = isMean ? reward : rewardMetric(reward ? `${aggregate} of ${name}` : name);
      if (values.has(metric.id) || asNumber(given) === null) continue;
      const caveat = isMean ? undefined : 'Harbor computes it over all trials together.';
      values.set(metric.id, { metric: metric.id, value: asNumber(given), n, caveat });
      metrics.push(metric);
    }
  }
  return { reported: [...values.values(), ...reported], metrics };
}
