import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import { asArray, asCount, asObject, asText, isObject, member } from '../parsing/json';
import { oneLine, tagsOf } from '../recording/names';
import { contentText } from '../recording/parts';
import { fingerprint } from '../recording/settings';
import { stopReasonTag } from '../recording/turns';
import { Items } from './items';
import { type Measure, type Measures, scoreOf } from './measures';
import { conversationOf } from './texts';
import { usageOf } from './usage';

const LONGEST_ANSWER = 100;
const WORDS_KEPT = 5;

export interface Verdicts {
  given: number;
  unparsed: number;
  /** Unparsed verdicts that were scored as wrong, as they were before 0.3.245. */
  counted: number;
}

/** Turns sample records into samples, and counts what the report needs to know about them. */
export class SampleReader {
  readonly items = new Items();
  /** By scorer, for judges. */
  readonly verdicts = new Map<string, Verdicts>();
  /** The scorers that scored a sample although it had an error. */
  readonly scoredErrors = new Set<string>();
  /** By scorer, some of its values that are neither a grade nor a number. */
  readonly unknownWords = new Map<string, Set<string>>();

  constructor(
    private readonly measures: Measures,
    private readonly model: string,
    private readonly isAgent: boolean,
  ) {}

  read(record: JsonObject, id: string): Sample {
    const repeat = (asCount(record.epoch) || 1) - 1;
    const { counts, ...texts } = conversationOf(record);
    const sample: Sample = {
      item: this.items.add(id, repeat, texts.question),
      repeat,
      ...texts,
      scores: {},
      tags: this.tagsOf(record),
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
      const value = measure.reduced ? measure.reduced.get(id) : asObject(member(scores, scorer)).value;
      sample.scores[measure.metric.id] = scoreOf(value, measure.key);
      if (sample.scores[measure.metric.id] === null) this.noteUnknownWord(measure, value);
    }
    Object.assign(sample.scores, usageOf(record, this.model));
    // An agent that answers at once still counts, or the means would be those of its longer samples.
    if (counts.turns > (this.isAgent ? 0 : 1) || counts.tool_calls > 0) Object.assign(sample.scores, counts);
    return sample;
  }

  private tagsOf(record: JsonObject): Record<string, string> {
    const [choice] = asArray(asObject(record.output).choices);
    const tags: Record<string, string> = { ...tagsOf(record.metadata), ...stopReasonTag(asObject(choice).stop_reason) };
    if (record.limit) tags.limit = asText(asObject(record.limit).type) ?? 'reached';
    if (record.invalidation) tags.invalidated = 'true';
    const { cluster } = this.measures;
    const value = cluster === null ? null : (member(record.metadata, cluster) ?? null);
    if (cluster === null || value === null || Object.hasOwn(tags, cluster)) return tags;
    // A cluster is often a whole passage, which is too long for a tag.
    return { ...tags, [cluster]: tagsOf({ value }).value ?? fingerprint(value, 16) };
  }

  private noteUnknownWord({ scorer, key }: Measure, given: Json | undefined): void {
    const word = key === undefined ? given : member(given, key);
    if (typeof word !== 'string' || scoreOf(word) !== null) return;
    const words = this.unknownWords.get(scorer) ?? new Set();
    if (words.size < WORDS_KEPT) this.unknownWords.set(scorer, words.add(oneLine(word, 40)));
  }

  private readScore(scorer: string, score: JsonObject, sample: Sample): void {
    const { tags = {}, output } = sample;
    this.measures.cover(scorer, score.value);
    const answer = asText(score.answer);
    if (answer !== null && answer !== output && answer.length <= LONGEST_ANSWER) tags[`answer (${scorer})`] = answer;
    const explanation = asText(score.explanation) ?? '';
    // The rules that come with Inspect give the output itself as their explanation.
    const explained = explanation.trim() !== '' && explanation !== output && this.measures.headlineOf(scorer);
    if (explained) sample.explanations = { ...sample.explanations, [explained.metric.id]: explanation };
    if (!this.measures.isJudge(scorer)) return;

    const unscored = (score.value ?? null) === null;
    const marked =
      explanation.startsWith('Grade not found') || asObject(score.metadata).unscored_reason === 'grade_parse_failure';
    const verdicts = this.verdicts.get(scorer) ?? { given: 0, unparsed: 0, counted: 0 };
    verdicts.given += 1;
    verdicts.unparsed += Number(marked || unscored);
    verdicts.counted += Number(marked && !unscored);
    this.verdicts.set(scorer, verdicts);
  }
}
