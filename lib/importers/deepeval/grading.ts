import { type Described, lower } from '@/lib/domain/built-in-descriptions';
import type { Direction, JsonObject, JudgeRecord, MetricInfo, Sample } from '@/lib/domain/records';
import { redactError } from '@/lib/domain/redact';
import { asNumber, asText, compact } from '../parsing/json';
import { judgeRecords } from '../recording/judges';
import { describedMetric, distinctMetrics } from '../recording/metrics';
import { oneLine } from '../recording/names';
import { entryOf } from '../recording/tally';
import { DESCRIPTIONS, G_EVAL } from './descriptions';

export const SUCCESS = describedMetric('deepeval', 'success', [
  'higher',
  'rule',
  'Whether the test case met the threshold of every one of its metrics.',
]);
export const JUDGE_COST = describedMetric(
  'deepeval',
  'evaluation_cost_usd',
  lower('What it cost to judge one test case, in US dollars.'),
);

/** The steps are written anew for each run, unless the author gave steps in place of criteria. */
const CRITERIA = /^Criteria:\n(?:None\s+Evaluation Steps:\n(.*?)|(.*?))\s*\n(?:Evaluation Steps|Rubric|Score):/s;

/** A metric with one threshold, judge and rubric. */
interface Check {
  id: string;
  name: string;
  span: string | null;
  /** What decides a pass. */
  terms: JsonObject;
  model: string | null;
  rubric: string | null;
  /** As its verdicts show it. */
  direction: Direction | null;
  scored: number;
  failed: number;
}

/** A metric's result, and the traced component that it was measured on. */
export type Measured = [result: JsonObject, span: string | null];

function describe({ name, direction, model }: Check): Described {
  const known = DESCRIPTIONS.get(name) ?? (/GEval[\])]$/.test(name) ? G_EVAL : undefined);
  const better = direction ?? known?.[0] ?? 'higher';
  // A project may give its own metric a known name, and a version may turn one round.
  const passes = `A test case passes it with a score at or ${better === 'lower' ? 'below' : 'above'} its threshold.`;
  const [, kind = null, text = passes] = known?.[0] === better ? known : [];
  return [better, kind ?? (model ? 'llm_judge' : null), text];
}

/** Learns from a run's test cases how they were graded. */
export class Grading {
  private readonly checks = new Map<string, Check>();

  /** Scores a sample. Returns text that is equal for test cases that were graded alike. */
  score(sample: Sample, results: Measured[]): string {
    const scores = new Map<string, number[]>();
    const explanations: Record<string, string> = {};
    const explain = (id: string, text: string) => {
      explanations[id] = explanations[id] ? `${explanations[id]}\n\n${text}` : text;
    };
    const keys = results.map(([result, span]) => {
      const [key, check] = this.checkOf(result, span);
      const [score, threshold] = [asNumber(result.score), asNumber(check.terms.threshold)];
      const reason = redactError(asText(result.error) ?? '') || asText(result.reason);
      if (reason) explain(check.id, reason);
      check[score === null ? 'failed' : 'scored'] += 1;
      if (score !== null) entryOf(scores, check.id, () => []).push(score);
      if (score !== null && threshold !== null && score !== threshold && typeof result.success === 'boolean')
        check.direction ??= score > threshold === result.success ? 'higher' : 'lower';
      if (result.success === false && !result.flaky) {
        const verdict = score === null ? 'gave no score' : `is ${Number(score.toFixed(4))}, against ${threshold}`;
        explain(SUCCESS.id, `${check.name} ${verdict}. ${reason ?? ''}`.trim());
      }
      return key;
    });
    for (const [id, all] of scores) sample.scores[id] = all.reduce((sum, score) => sum + score) / all.length;
    sample.explanations = explanations;
    return keys.sort().join();
  }

  metrics(): MetricInfo[] {
    const own = this.sorted().map((check) => describedMetric('deepeval', check.name, describe(check), check.span));
    const overall = this.judged().length > 0 ? { ...SUCCESS, kind: 'llm_judge' as const } : SUCCESS;
    return [overall, ...distinctMetrics(own), JUDGE_COST];
  }

  /** What decides a pass, by metric. A metric that was set up in several ways has a list. */
  terms(): Record<string, JsonObject[]> {
    const byName = new Map<string, JsonObject[]>();
    for (const { name, span, terms } of this.sorted())
      entryOf(byName, span ? `${name}:${span}` : name, () => []).push(terms);
    return Object.fromEntries(byName);
  }

  /** The id of a metric that was measured on whole test cases only. deepeval's own lists mix in those of components. */
  idOfWhole(name: string): string | null {
    const named = this.sorted().filter((check) => check.name === name);
    return named.some(({ span }) => span) ? null : (named[0]?.id ?? null);
  }

  judges(dataset: string): JudgeRecord[] {
    return judgeRecords(
      this.judged().map(({ id, model, rubric, scored, failed }) => ({
        ...{ dataset, model, rubric },
        // A test case passes only if its judged metrics do.
        metrics: [id, SUCCESS.id],
        ...{ parsed: scored, replies: scored + failed, countsUnparsed: false },
      })),
    );
  }

  /** The metrics that gave no score for some test case. */
  broken(): string[] {
    return [...new Set(this.sorted().flatMap(({ name, failed }) => (failed > 0 ? name : [])))];
  }

  private sorted = () => [...this.checks].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, check]) => check);
  private judged = () => this.sorted().filter((check) => check.model && describe(check)[1] === 'llm_judge');

  private checkOf(result: JsonObject, span: string | null): [string, Check] {
    const given = asText(result.name ?? result.metric) ?? 'unnamed';
    const [, steps, criteria] = CRITERIA.exec(asText(result.verboseLogs) ?? '') ?? [];
    const rubric = steps ?? criteria ?? null;
    const threshold = asNumber(result.threshold ?? result.minimumScore);
    const model = asText(result.evaluationModel);
    const key = `${given}\n${span}\n${threshold}\n${model}\n${!result.strictMode}\n${!result.flaky}\n${rubric}`;
    const check = entryOf(this.checks, key, () => {
      // A colon would begin the id's variant.
      const name = oneLine(given.replaceAll(':', ' '));
      const { id } = describedMetric('deepeval', name, undefined, span);
      const flags = { strict: result.strictMode || null, flaky: result.flaky || null };
      const terms = compact({ threshold, judge: model, ...flags, criteria: rubric });
      return { id, name, span, terms, model, rubric, direction: null, scored: 0, failed: 0 };
    });
    return [key, check];
  }
}
