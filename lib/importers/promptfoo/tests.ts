import type { Json, JsonObject } from '@/lib/domain/records';
import { asArray, asCount, asObject, compact, member } from '../parsing/json';
import { fingerprint, taskSettings } from '../recording/settings';
import { namedProvider, providerSettings, standInOf } from './providers';

const VARIANTS_SHOWN = 5;

/** The ways in which an eval's tests are set up in one respect. Most evals have one. */
class Variants {
  private readonly known = new Map<string, { given: JsonObject; settings: JsonObject; mark: string }>();

  constructor(private readonly settingsOf: (given: JsonObject) => JsonObject) {}

  /** Stands for what matters in `given`. */
  mark(given: JsonObject): string {
    const text = JSON.stringify(given);
    if (!this.known.has(text)) {
      const settings = this.settingsOf(given);
      this.known.set(text, { given, settings, mark: fingerprint(settings, 12) });
    }
    return this.known.get(text)!.mark;
  }

  /** The settings themselves where all tests share them, else a fingerprint of which question has which. */
  summary(name: string, byQuestion: () => string[]): { settings: JsonObject; shown: JsonObject[] } {
    const byMark = new Map([...this.known.values()].map((variant) => [variant.mark, variant]));
    const variants = [...byMark.values()].sort((a, b) => (a.mark < b.mark ? -1 : 1));
    return {
      settings:
        variants.length > 1 ? { [name]: fingerprint(byQuestion().sort().join()) } : { ...variants[0]?.settings },
      shown: variants
        .slice(0, VARIANTS_SHOWN)
        .map(({ given }) => compact(given))
        .filter((given) => Object.keys(given).length > 0),
    };
  }
}

interface Test {
  question: string;
  /** Marks of what decides its pass, and of what it changes in the request. */
  grading: string;
  options: string;
}

/** The tests of an eval by their index. With repeats, promptfoo gives every attempt an index of its own. */
export class Tests {
  /** Some tests are for certain providers or prompts only, so a column need not have them all. */
  routed = false;
  private repeated = false;
  private readonly tests = new Map<number, Test>();
  private readonly attempts = new Map<number, { item: string; repeat: number }>();
  private readonly grading = new Variants(taskSettings);
  private readonly options = new Variants(providerSettings);

  /** `sharedVars` are those of `defaultTest`. They are part of the prompt, not of any one question. */
  constructor(private readonly sharedVars: JsonObject) {}

  add(index: number, result: JsonObject): void {
    if (this.tests.has(index)) return;
    const test = asObject(result.testCase);
    const { repeat, runSerially: _, ...options } = asObject(test.options);
    const { provider, rubricPrompt, factuality, transform, postprocess, disableDefaultAsserts: __, ...sent } = options;
    const standIn = standInOf(test);
    this.repeated ||= (asCount(repeat) ?? 1) > 1;
    this.routed ||= Boolean(standIn || test.providers || test.prompts);
    const grading = compact({
      assertions: asArray(test.assert).map(ruleOf),
      threshold: test.threshold,
      scoring_function: test.assertScoringFunction,
      grader: namedProvider(provider),
      rubric_prompt: rubricPrompt,
      factuality,
      transform: transform ?? postprocess,
      user: standIn ? null : namedProvider(test.provider),
    });
    this.tests.set(index, {
      question: this.questionOf(test, test.vars ?? result.vars),
      grading: this.grading.mark(grading),
      options: this.options.mark(compact({ ...sent, provider_output: test.providerOutput })),
    });
  }

  /** The assertions' values are the right answers, and tell apart tests that share their variables. */
  private questionOf(test: JsonObject, given: Json | undefined): string {
    // promptfoo adds variables of its own while it runs.
    const isOwn = ([name, value]: [string, Json]) =>
      !/^_|^sessionId$/.test(name) && JSON.stringify(member(this.sharedVars, name)) !== JSON.stringify(value);
    const vars = Array.isArray(given) ? given : Object.fromEntries(Object.entries(asObject(given)).filter(isOwn));
    return fingerprint([test.description ?? null, vars, answersOf(test)], 16);
  }

  /** Makes equal tests attempts at one item. Unless repeats are stated, only if every test has as many as the rest. */
  joinRepeats(stated: boolean): void {
    const indexes = new Map<string, number[]>();
    for (const [index, { question, grading, options }] of [...this.tests].sort(([a], [b]) => a - b)) {
      const key = question + grading + options;
      (indexes.get(key) ?? indexes.set(key, []).get(key)!).push(index);
    }
    const groups = [...indexes.values()];
    const isEven = groups.every((group) => group.length > 1 && group.length === groups[0]!.length);
    if (!stated && !this.repeated && !isEven) return;
    for (const [item, group] of groups.entries()) {
      for (const [repeat, index] of group.entries()) this.attempts.set(index, { item: String(item), repeat });
    }
  }

  attempt(index: number): { item: string; repeat: number; question: string } {
    return { item: String(index), repeat: 0, ...this.attempts.get(index), question: this.tests.get(index)!.question };
  }

  /** Evals may be compared only if they hold the same tests, in whatever order. */
  summary() {
    const items = [...new Map([...this.tests].map(([index, test]) => [this.attempt(index).item, test])).values()];
    const each = (part: keyof Test) => () => items.map((test) => test.question + test[part]);
    const questions = items.map(({ question }) => question).sort();
    return {
      items: items.length,
      revision: `tests-${fingerprint(questions.join(), 8)}`,
      grading: this.grading.summary('grading', each('grading')),
      options: this.options.summary('test_options', each('options')),
    };
  }
}

function answersOf({ assert }: JsonObject): Json[] {
  return asArray(assert)
    .map(asObject)
    .map((assertion) => [assertion.type ?? null, assertion.value ?? null, ...answersOf(assertion)]);
}

/** All of an assertion but its value, at any depth: its threshold, weight, transform, grader and the like. */
function ruleOf(given: Json): JsonObject {
  const { value: _, provider, assert, ...rule } = asObject(given);
  if (provider) rule.provider = namedProvider(provider);
  if (assert) rule.assert = asArray(assert).map(ruleOf);
  return rule;
}
