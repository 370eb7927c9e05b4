import type { Json, Sample } from '@/lib/domain/records';
import { asArray, asCount, asScore, asText, isObject } from '../parsing/json';
import { entryOf } from '../recording/tally';
import type { JudgeConfig } from './config';
import { canonical, identifiedMetric, type Metric, namedMetric } from './metrics';
import type { DatasetPlan } from './plan';
import type { Attempt } from './rows';

const BARE_SCORE = 'AverageAccuracy';

/** Turns a dataset's per-sample results into scores under its report's metrics, and keeps count of what it saw. */
export class Scorer {
  readonly metrics: Metric[];
  /** Metrics of which a sample holds a list of scores, such as one for each instruction. */
  readonly listValued = new Set<string>();
  readonly judged = { models: new Set<string>(), replies: 0, parsed: 0, excludesUnparsed: false };
  private readonly byKey = new Map<string | null, Metric[]>();

  constructor(
    private readonly plan: DatasetPlan,
    private readonly judge: JudgeConfig,
  ) {
    this.metrics = plan.report?.scores.map(({ metric }) => metric) ?? [];
  }

  /** `bareName` is what a 0.x row calls its only score; it is null for a 1.x row. */
  addScores(scores: Sample['scores'], result: Json | undefined, bareName: string | null): void {
    if (result === undefined) return;
    if (!isObject(result)) this.add(scores, this.metricsOf(null, bareName ?? BARE_SCORE), result);
    else for (const key in result) this.add(scores, this.metricsOf(key, bareName), result[key]!);
  }

  /** Counts a judge's replies, and flags the attempt if one gave no verdict. */
  addJudging({ judge, result, tags }: Attempt): void {
    if (!judge) return;
    const { model, reply, summary } = judge;
    for (const name of [model, ...asArray(summary?.judge_models)])
      if (asText(name)) this.judged.models.add(asText(name)!);
    if (summary) {
      this.judged.excludesUnparsed = true;
      this.judged.replies += asCount(summary.total_observations) ?? 0;
      this.judged.parsed += asCount(summary.valid_observations) ?? 0;
      return;
    }
    const scores = isObject(result) ? result : {};
    // Benchmarks with other scores ask their judge in other words.
    const verdict = scores.is_not_attempted
      ? /[ABC]/
      : Object.keys(scores).join() === 'acc' && !scores.acc
        ? this.judge.verdict
        : null;
    const unparsed =
      reply !== null && (reply.trim() === '' || reply.includes('[ERROR]') || verdict?.test(reply) === false);
    this.judged.replies += 1;
    if (unparsed) tags.flag = 'judge reply not parsed';
    else this.judged.parsed += 1;
  }

  private add(scores: Sample['scores'], metrics: Metric[], value: Json): void {
    const parts = Array.isArray(value) ? value.map(asScore).filter((part) => part !== null) : null;
    const score = parts ? parts.reduce((sum, part) => sum + part, 0) / parts.length : asScore(value);
    for (const { id } of metrics) {
      scores[id] = score;
      if (parts) this.listValued.add(id);
    }
  }

  private metricsOf(key: string | null, bareName: string | null): Metric[] {
    return entryOf(this.byKey, key, () => {
      if (!this.plan.report) return [this.expected(key ?? bareName!, bareName === null)];
      const possible = this.metrics.filter(({ rowKey }) => rowKey !== null);
      if (key !== null) return possible.filter(({ rowKey }) => rowKey === canonical(key));
      return possible.filter(({ name }, at) => at === 0 || /Accuracy$|Pass@1$/.test(name));
    });
  }

  /** The metric that the report will have, once it is written. */
  private expected(key: string, prefixed: boolean): Metric {
    const { resolved_benchmarks, evaluation_identity } = this.plan.config;
    const isNewest = resolved_benchmarks !== undefined || evaluation_identity !== undefined;
    const metric = isNewest ? identifiedMetric({ name: canonical(key) }) : namedMetric(prefixed ? `mean_${key}` : key);
    this.metrics.push(metric);
    return metric;
  }
}
