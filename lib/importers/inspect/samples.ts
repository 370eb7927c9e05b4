import { COST, LATENCY, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { JsonObject, Sample } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asText, isObject, member } from '../parsing/json';
import { oneLine, tagsOf } from '../recording/names';
import { contentText } from '../recording/turns';
import { type Measures, scoreOf } from './measures';
import { textsOf } from './texts';

const LONGEST_ANSWER = 100;
const LONGEST_EXPLANATION = 1000;

export interface Verdicts {
  given: number;
  unparsed: number;
  /** Unparsed verdicts that were scored as wrong, as they were before 0.3.245. */
  counted: number;
}

/** Turns sample records into samples, and counts what the report needs to know about them. */
export class SampleReader {
  readonly items = new Set<string>();
  /** By scorer, for judges. */
  readonly verdicts = new Map<string, Verdicts>();
  /** The scorers that scored a sample although it had an error. */
  readonly scoredErrors = new Set<string>();

  constructor(
    private readonly measures: Measures,
    private readonly model: string,
  ) {}

  read(record: JsonObject, item: string): Sample {
    this.items.add(item);
    const sample: Sample = {
      item,
      repeat: (asCount(record.epoch) || 1) - 1,
      ...textsOf(record),
      scores: {},
      tags: tagsOf(record.metadata),
    };
    // The earliest logs have one score, which does not name its scorer.
    const [first] = this.measures.all.values();
    const scores = isObject(record.score) ? { [first?.scorer ?? 'score']: record.score } : asObject(record.scores);
    if (record.error) {
      for (const scorer in scores) this.scoredErrors.add(scorer);
      return {
        ...sample,
        error: asText(asObject(record.error).message) ?? asText(record.error) ?? 'The sample failed.',
      };
    }

    for (const scorer in scores) this.readScore(scorer, asObject(scores[scorer]), sample);
    for (const measure of this.measures.all.values()) {
      const { group, scorer } = measure;
      if (
        !measure.perSample ||
        (group && contentText(member(record.metadata, group.key)).toLowerCase() !== group.name.toLowerCase())
      )
        continue;
      const value = measure.reduced ? measure.reduced.get(item) : asObject(member(scores, scorer)).value;
      sample.scores[measure.metric.id] = scoreOf(value, measure);
    }
    if (record.limit) sample.tags!.limit = asText(asObject(record.limit).type) ?? 'reached';
    if (record.invalidation) sample.tags!.invalidated = 'true';
    this.addUsage(record, sample.scores);
    return sample;
  }

  private readScore(scorer: string, score: JsonObject, { tags = {}, output }: Sample): void {
    this.measures.cover(scorer, score.value);
    const answer = asText(score.answer);
    if (answer !== null && answer !== output && answer.length <= LONGEST_ANSWER) tags[`answer (${scorer})`] = answer;
    if (!this.measures.isJudge(scorer)) return;

    const explanation = asText(score.explanation) ?? '';
    if (explanation) tags[`explanation (${scorer})`] = oneLine(explanation, LONGEST_EXPLANATION);
    const unscored = (score.value ?? null) === null;
    const marked =
      explanation.startsWith('Grade not found') || asObject(score.metadata).unscored_reason === 'grade_parse_failure';
    const verdicts = this.verdicts.get(scorer) ?? { given: 0, unparsed: 0, counted: 0 };
    verdicts.given += 1;
    verdicts.unparsed += Number(marked || unscored);
    verdicts.counted += Number(marked && !unscored);
    this.verdicts.set(scorer, verdicts);
  }

  private addUsage(record: JsonObject, scores: Sample['scores']): void {
    const seconds = asNumber(record.working_time) ?? asNumber(record.total_time);
    if (seconds !== null) scores[LATENCY] = Math.round(seconds * 1e6) / 1e3;
    for (const usage of this.usagesOf(record)) {
      const count = (key: string) => asNumber(usage[key]) ?? 0;
      const [input, output] = [count('input_tokens'), count('output_tokens')];
      if (input + output === 0) continue;
      // Some versions count cached tokens within `input_tokens` and some beside it. The total tells which.
      const cached = count('input_tokens_cache_read') + count('input_tokens_cache_write');
      scores[TOKENS_IN] =
        (scores[TOKENS_IN] ?? 0) + input + (input + cached + output <= count('total_tokens') ? cached : 0);
      scores[TOKENS_OUT] = (scores[TOKENS_OUT] ?? 0) + output;
      if (asNumber(usage.total_cost) !== null) scores[COST] = (scores[COST] ?? 0) + count('total_cost');
    }
  }

  /** The evaluated model's own use. Its total includes any grading that it did, so then its earlier calls count. */
  private usagesOf(record: JsonObject): JsonObject[] {
    const events = asArray(record.events ?? asObject(record.transcript).events).map(asObject);
    const scoring = events.findIndex((event) => event.type === 'scorers' || event.type === 'scorer');
    const isCall = (event: JsonObject) => event.event === 'model' && event.model === this.model;
    const total = member(record.model_usage, this.model);
    if (total && (scoring === -1 || !events.slice(scoring).some(isCall))) return [asObject(total)];
    const calls = events.slice(0, scoring === -1 ? undefined : scoring).filter(isCall);
    return (calls.length > 0 ? calls : [record]).map((call) => asObject(asObject(call.output).usage));
  }
}
