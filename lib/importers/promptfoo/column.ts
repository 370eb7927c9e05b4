import { COST, frameworkMetric, LATENCY, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { Json, JsonObject, JudgeRecord, MetricInfo, Sample } from '@/lib/domain/records';
import { asNumber, asObject, asScore, asText, isObject } from '../parsing/json';
import { kindByName, oneLine, tagsOf } from '../recording/names';
import { turnsOrText } from '../recording/turns';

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

/** A provider is given as its id, or as an object with one, perhaps under the kind of call that it serves. */
export function providerId(provider: Json | undefined): string | null {
  if (!isObject(provider)) return asText(provider);
  return asText(provider.id) ?? asText(provider.modelName) ?? asText(provider.label) ?? providerId(provider.text);
}

/** One prompt on one provider: turns its results into samples, and gathers what they say about metrics and judges. */
export class Column {
  results = 0;
  /** The named scores by name, with the items that have each. */
  readonly named = new Map<string, { metric: MetricInfo; results: number; items: Set<string> }>();
  /** The types of the assertions behind each named score. */
  readonly assertionTypes = new Map<string, Set<string>>();
  readonly judges = new Map<string | null, Judge>();

  constructor(
    readonly first: JsonObject,
    private readonly rubrics: Rubrics,
  ) {}

  sample(result: JsonObject, item: string, repeat: number): Sample {
    this.results += 1;
    const test = asObject(result.testCase);
    const response = asObject(result.response);
    const grading = asObject(result.gradingResult);
    const components = (Array.isArray(grading.componentResults) ? grading.componentResults : [grading]).map(asObject);
    const prompt = asObject(result.prompt).raw;
    const tags = tagsOf(test.metadata);
    if (typeof test.description === 'string') tags.description = oneLine(test.description);
    const input = typeof prompt === 'string' ? turnsOrText(prompt) : (prompt ?? test.vars);
    const sample: Sample = {
      item,
      repeat,
      input,
      expected: expectedOf(components),
      output: response.output,
      scores: {},
      tags,
    };

    // `error` is also filled when an assertion merely failed.
    const failure = asNumber(result.failureReason);
    if (failure === ERRORED || (result.error && !result.gradingResult && !failure)) {
      sample.error = asText(result.error) ?? 'The provider failed.';
      return sample;
    }
    if (!result.success && typeof grading.reason === 'string')
      tags['explanation (assertions)'] = oneLine(grading.reason, 500);
    sample.scores[SUCCESS.id] = asScore(result.success);
    sample.scores[SCORE.id] = asNumber(result.score);
    const named = asObject(result.namedScores);
    for (const name in named) this.addNamed(sample, name, asScore(named[name]));
    this.readAssertions(components, test, sample);
    addUsage(sample, result, response);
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

/** promptfoo writes 0 where it knows no price or count, and for an answer from its cache it times the cache. */
function addUsage({ scores }: Sample, result: JsonObject, response: JsonObject): void {
  const tokens = asObject(response.tokenUsage ?? result.tokenUsage);
  const latency = asNumber(response.cached ? response.latencyMs : result.latencyMs);
  const cost = asNumber(result.cost) || asNumber(response.cost);
  if (latency !== null) scores[LATENCY] = latency;
  if (cost) scores[COST] = cost;
  if (!asNumber(tokens.prompt) && !asNumber(tokens.completion)) return;
  scores[TOKENS_IN] = asNumber(tokens.prompt);
  scores[TOKENS_OUT] = asNumber(tokens.completion);
}
