/** What `run_spec.json` says of the model, the test and the arm. */
import { Problem } from '@/lib/domain/errors';
import type { Json, JsonObject } from '@/lib/domain/records';
import { asArray, asCount, asObject, asText, compact } from '../parsing/json';
import { oneLine } from '../recording/names';
import { notNamedBy } from '../recording/sections';
import { answerSettings, taskSettings } from '../recording/settings';

/** `random` only defeats HELM's cache, and trials are repeats. */
const NO_SETTING =
  /^(?:model|max_eval_instances|num_train_trials|num_trials|random|eval_splits|output_mapping_pattern)$/;
/** These annotators run code or queries. The others ask a model. */
const EXECUTING = /sql|spider|bigcodebench/i;

export interface Spec {
  document: JsonObject;
  adapter: JsonObject;
  model: string;
  /** With its arguments: `mmlu:subject=anatomy`. */
  scenario: string;
  limit: number | null;
  isPerturbed: boolean;
  /** The annotators that ask a model. */
  judges: { name: string; model: string | null }[];
  settings: JsonObject;
  test: JsonObject;
}

/** Without its module, which moves between releases. */
const className = (spec: Json | undefined) => asText(asObject(spec).class_name)?.split('.').at(-1) ?? '';

const argumentsOf = (spec: Json | undefined) => asObject(asObject(spec).args);

export function readSpec(document: JsonObject, fileName: string): Spec {
  const adapter = asObject(document.adapter_spec);
  const model = asText(adapter.model) ?? asText(adapter.model_deployment);
  const scenarioSpec = document.scenario_spec ?? document.scenario;
  const scenario = className(scenarioSpec)
    .replace(/(?<=.)Scenario$/, '')
    .toLowerCase();
  if (!model || !scenario)
    throw new Problem('invalid', `${fileName}: it has no ${model ? 'scenario_spec.class_name' : 'adapter_spec.model'}`);
  const chosen = taskSettings(argumentsOf(scenarioSpec));
  const words = Object.keys(chosen)
    .sort()
    .map((name) => `${name}=${typeof chosen[name] === 'string' ? chosen[name] : JSON.stringify(chosen[name])}`);
  const augmenter = asObject(document.data_augmenter_spec);
  const annotators = asArray(document.annotators);
  // `names` only lists the metrics, and one more of those changes no other.
  const scorers = asArray(document.metric_specs).map((spec) => [
    className(spec),
    notNamedBy(argumentsOf(spec), /^names$/),
  ]);
  return {
    document,
    adapter,
    model,
    scenario: oneLine(words.length > 0 ? `${scenario}:${words.join(',')}` : scenario),
    limit: asCount(adapter.max_eval_instances),
    isPerturbed: asArray(augmenter.perturbation_specs).length > 0,
    judges: annotators
      .filter((spec) => !EXECUTING.test(className(spec)))
      .map((spec) => ({ name: className(spec), model: asText(argumentsOf(spec).model) })),
    settings: answerSettings(
      compact({
        ...notNamedBy(adapter, NO_SETTING),
        model_deployment: adapter.model_deployment === model ? null : adapter.model_deployment,
        // Later releases write this for every method, and only one uses it.
        chain_of_thought_suffix: /chain_of_thought/.test(String(adapter.method))
          ? adapter.chain_of_thought_suffix
          : null,
        perturbed_examples: augmenter.should_augment_train_instances ? augmenter : null,
      }),
    ),
    test: taskSettings(
      compact({
        ...argumentsOf(scenarioSpec),
        output_mapping_pattern: adapter.output_mapping_pattern,
        scorers: compact(Object.fromEntries(scorers)),
        annotators: annotators.map((spec) => [className(spec), argumentsOf(spec)]),
      }),
    ),
  };
}

/** HELM scores each split apart, so each is a dataset. The test split goes by the scenario's name alone. */
export function datasetOf({ scenario }: Spec, { split, sub_split }: JsonObject): string {
  const parts = [split === 'test' ? null : asText(split), asText(sub_split)].filter(Boolean);
  return parts.length > 0 ? `${scenario} (${parts.join(', ')})` : scenario;
}
