import { frameworkMetric } from '@/lib/domain/metric-id';
import type { Json, JsonObject, JudgeRecord, MetricInfo, Sample } from '@/lib/domain/records';
import { asNumber, asObject, asScore, asText } from '../parsing/json';
import { kindByName, oneLine, tagsOf } from '../recording/names';
import { stopReasonTag, turnsOrText } from '../recording/turns';
import { providerId } from './providers';
import { addUsage, replyIn } from './response';

export const SUCCESS = frameworkMetric('promptfoo', 'success');
const SCORE = frameworkMetric('promptfoo', 'score');
const ERRORED = 2;
const RUBRICS_KEPT = 5;

const JUDGED =
  /llm-rubric|model-graded|factuality|g-eval|answer-relevance|context-|select-best|conversation-relevance|search-rubric|agent-rubric|^pi$|^promptfoo:redteam/;
const UNPARSED = /^(?:Could not extract JSON|Error parsing output|Could not parse|[\w-]+ produced malformed response)/;
/** The assertions whose value is a right answer, and then those whose value describes one. */
const REFERENCES = [
  /^(?:equals|similar|factuality|model-graded-factuality|levenshtein|rouge-n|bleu|gleu|meteor|context-recall)$/,
  /^(?:i?contains(?:-all|-any)?|starts-with|llm-rubric|g-eval|model-graded-closedqa)$/,
];

/** By judge. An eval's columns share them, so that a test that errored in one does not give it another judge. */
export type Rubrics = Map<string | null, Set<string>>;

interface Judge {
  metrics: Set<string>;
  calls: number;
  unparsed: number;
}

export function namedMetric(name: string): MetricInfo {
  return frameworkMetric('promptfoo', name, name === SUCCESS.name || name === SCORE.name ? 'named' : null);
}

/** One prompt on one provider: turns its results into samples, and gathers what they say about metrics and judges. */
export class Column {
  results = 0;
  readonly items = new Set<string>();
  /** The named scores by name, with the items that have each. */
  readonly named = new Map<string, { metric: MetricInfo; results: number; items: Set<string> }>();
  /** The types of the assertions behind each named score. */
  readonly assertionTypes = new Map<string, Set<string>>();
  readonly judges = new Map<string | null, Judge>();

  constructor(
    /** Its place in promptfoo's table. */
    readonly index: number,
    /** The provider that some tests name in place of the table's. Its results are a column of their own. */
    readonly standIn: JsonObject | null,
    readonly first: JsonObject,
    private readonly rubrics: Rubrics,
  ) {}

  sample(result: JsonObject, attempt: Pick<Sample, 'item' | 'repeat' | 'question'>, sums: JsonObject): Sample {
    this.results += 1;
    this.items.add(attempt.item);
    const test = asObject(result.testCase);
    const response = asObject(result.response);
    const grading = asObject(result.gradingResult);
    const components = (Array.isArray(grading.componentResults) ? grading.componentResults : [grading]).map(asObject);
    const prompt = asObject(result.prompt).raw;
    const tags = Object.assign(tagsOf(test.metadata), stopReasonTag(response.finishReason));
    if (typeof test.description === 'string') tags.description = oneLine(test.description);
    const input = typeof prompt === 'string' ? turnsOrText(prompt) : (prompt ?? test.vars);
    const { output, turns, scores } = replyIn(response);
    const { item, repeat, question } = attempt;
    const expected = expectedOf(components);
    const sample: Sample = { item, repeat, question, input, expected, output, turns, scores: {}, tags };

    // `error` is also filled when an assertion merely failed.
    const failure = asNumber(result.failureReason);
    if (failure === ERRORED || (result.error && !result.gradingResult && !failure)) {
      sample.error = asText(result.error) ?? 'The provider failed.';
      return sample;
    }
    Object.assign(sample.scores, scores);
    if (!result.success) explain(sample, SUCCESS.id, grading.reason);
    sample.scores[SUCCESS.id] = asScore(result.success);
    sample.scores[SCORE.id] = asNumber(result.score);
    const named = asObject(result.namedScores);
    for (const name in named) {
      const score = asScore(named[name]);
      this.addNamed(sample, name, grading.namedScoreWeights ? score : averaged(score, name, components));
    }
    this.readAssertions(components, test, sample);
    addUsage(sample, result, sums);
    return sample;
  }

  private addNamed(sample: Sample, name: string, score: number | null): void {
    if (score === null || name === '') return;
    if (!this.named.has(name)) this.named.set(name, { metric: namedMetric(name), results: 0, items: new Set() });
    const entry = this.named.get(name)!;
    entry.results += 1;
    entry.items.add(sample.item);
    sample.scores[entry.metric.id] = score;
  }

  private readAssertions(components: JsonObject[], test: JsonObject, sample: Sample): void {
    let unnamed: Map<string, number[]> | undefined;
    for (const component of components) {
      const assertion = asObject(component.assertion);
      const type = asText(assertion.type) ?? '';
      const judged = JUDGED.test(type);
      // A judge's scores get a metric even where nobody named one, so that they can be told from the rules'.
      const name = asText(assertion.metric) ?? (judged ? type : null);
      if (name === null) continue;
      if (!this.assertionTypes.has(name)) this.assertionTypes.set(name, new Set());
      this.assertionTypes.get(name)!.add(type);
      if (!judged) continue;

      const model = providerId(assertion.provider ?? asObject(test.options).provider);
      if (!this.judges.has(model)) this.judges.set(model, { metrics: new Set(), calls: 0, unparsed: 0 });
      const judge = this.judges.get(model)!;
      const unparsed =
        asObject(component.metadata).graderError === true || UNPARSED.test(asText(component.reason) ?? '');
      explain(sample, namedMetric(name).id, component.reason);
      judge.calls += 1;
      judge.unparsed += Number(unparsed);
      judge.metrics.add(name);
      const rubrics = this.rubrics.get(model) ?? this.rubrics.set(model, new Set()).get(model)!;
      if (typeof assertion.value === 'string' && rubrics.size <= RUBRICS_KEPT) rubrics.add(assertion.value);
      const score = asNumber(component.score);
      if (assertion.metric || score === null) continue;
      unnamed ??= new Map();
      unnamed.set(name, [...(unnamed.get(name) ?? []), score]);
    }
    for (const [name, scores] of unnamed ?? []) {
      if (namedMetric(name).id in sample.scores) continue;
      this.addNamed(sample, name, scores.reduce((sum, score) => sum + score) / scores.length);
    }
  }

  metrics(): MetricInfo[] {
    const overall = { kind: 'rule', direction: 'higher' } as const;
    const named = [...this.named].map(([name, { metric }]): MetricInfo => {
      const types = [...(this.assertionTypes.get(name) ?? [])];
      const kind = types.some((type) => JUDGED.test(type)) ? 'llm_judge' : kindByName(types.join());
      // An assertion scores 1 when it passes. What a script records under a name of its own could be anything.
      return { ...metric, kind, direction: types.length > 0 ? 'higher' : null };
    });
    return [{ ...SUCCESS, ...overall }, { ...SCORE, ...overall }, ...named.sort((a, b) => (a.id < b.id ? -1 : 1))];
  }

  judgeRecords(): JudgeRecord[] {
    const records = [...this.judges].map(([model, judge]) => ({
      model,
      rubric: rubricText(this.rubrics.get(model)!),
      // A test passes only if its judged assertions do, so the overall figures rest on the judge as well.
      metrics: [
        ...[...judge.metrics]
          .filter((name) => this.named.has(name))
          .map((name) => namedMetric(name).id)
          .sort(),
        SUCCESS.id,
        SCORE.id,
      ],
      parse_success_rate: 1 - judge.unparsed / judge.calls,
      counts_unparsed: judge.unparsed > 0,
    }));
    return records.sort((a, b) => (String(a.model) < String(b.model) ? -1 : 1));
  }
}

function rubricText(rubrics: Set<string>): string | null {
  return rubrics.size > RUBRICS_KEPT ? 'Set in each test.' : [...rubrics].sort().join('\n\n') || null;
}

/** promptfoo has no field for the right answer, so the assertions that hold one stand in. */
function expectedOf(components: JsonObject[]): Json | undefined {
  for (const types of REFERENCES) {
    const lines = components.flatMap((component) => {
      const { type, value } = asObject(component.assertion);
      if (typeof type !== 'string' || value === undefined || !types.test(type)) return [];
      return { type, value: asObject(component.metadata).renderedAssertionValue ?? value };
    });
    if (lines.length === 1 && types === REFERENCES[0]) return lines[0]!.value;
    if (lines.length > 0)
      return lines.map(({ type, value }) => `${type}: ${asText(value) ?? JSON.stringify(value)}`).join('\n');
  }
}

function explain(sample: Sample, metric: string, reason: Json | undefined): void {
  if (typeof reason !== 'string' || reason === '') return;
  sample.explanations ??= {};
  sample.explanations[metric] = [sample.explanations[metric], reason].filter(Boolean).join('\n\n');
}

/** Before it recorded weights, promptfoo gave a test the sum of the assertions that share a name. */
function averaged(score: number | null, name: string, components: JsonObject[]): number | null {
  if (!score) return score;
  let [sum, count] = [0, 0];
  for (const component of components) {
    if (asObject(component.assertion).metric !== name) continue;
    sum += asNumber(component.score) ?? 0;
    count += 1;
  }
  return count > 1 && Math.abs(sum - score) < 1e-9 ? score / count : score;
}
