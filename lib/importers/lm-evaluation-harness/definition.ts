import type { Json, JsonObject } from '@/lib/domain/records';
import { withoutOperational } from '@/lib/domain/settings';
import { asArray, asObject, asText, compact, isObject, member } from '../parsing/json';
import { namedBy, notNamedBy, splitByName } from '../recording/sections';
import { answerSettings, taskSettings } from '../recording/settings';
import { type HarnessTask, isUsualAggregation } from './tasks';

const PROMPT_KEYS = /^(?:description|doc_to_(?:text|target|choice)|gen_prefix)$/;
/** What names a task, what is a setting of its own, and defaults that only later versions spell out. */
const NOT_DEFINING =
  /^(?:task|group|tag|\w+_alias|metadata|num_fewshot|generation_kwargs|unsafe_code|\w*decontaminat\w*)$/;
const DESCRIPTIVE_METADATA = /^(?:version|config_source|num_fewshot|description)$/;
/** RULER fits its texts to each model's tokenizer, and the models are still meant to be compared. */
const MODEL_METADATA = /^(?:tokenizer|pretrained)/;
/** The Hub moved these under an owner, and the harness followed it: `gsm8k` is now `openai/gsm8k`. */
const MOVED_DATASET =
  /^(?:openai(?=\/gsm8k$)|Rowan|allenai|aps|nyu-mll|truthfulqa|mandarjoshi|google-research-datasets|baber(?=\/piqa$))\//;
/** 0.3 defined its tasks in code and states nothing of them. These kept their names, documents and scoring in 0.4. */
const EARLY_TESTS: JsonObject = {
  arc_challenge: { data: 'ai2_arc', data_name: 'ARC-Challenge', split: 'test' },
  arc_easy: { data: 'ai2_arc', data_name: 'ARC-Easy', split: 'test' },
  boolq: { data: 'super_glue', data_name: 'boolq', split: 'validation' },
  hellaswag: { data: 'hellaswag', split: 'validation' },
  lambada_openai: { data: 'EleutherAI/lambada_openai', split: 'test' },
  openbookqa: { data: 'openbookqa', data_name: 'main', split: 'test' },
  piqa: { data: 'piqa', split: 'validation' },
  sciq: { data: 'sciq', split: 'test' },
  winogrande: { data: 'winogrande', data_name: 'winogrande_xl', split: 'validation' },
};
const PICKS_DOCUMENTS = /\.(?:filter|select|shard|take|skip|train_test_split)\(|^functools\.partial\(/;

/** A function's repr holds its address in memory, which differs in every run. */
const withoutAddresses = (part: JsonObject): JsonObject =>
  JSON.parse(JSON.stringify(part).replace(/ at 0x[0-9a-fA-F]+/g, ''));

/** A task's YAML, sorted by what each part decides. */
export interface Definition {
  template: JsonObject;
  /** All else that it says, such as its split, its filters and a fork's own keys. */
  rest: JsonObject;
  /** `--metadata` and the task's own, without the model's arguments that the harness copies there. */
  metadata: JsonObject;
  /** The metadata that tells arms apart. */
  settings: JsonObject;
  test: JsonObject;
}

export function readDefinition({ name, config }: HarnessTask, modelArguments: JsonObject): Definition {
  if (Object.keys(config).length === 0) {
    return { template: {}, rest: {}, metadata: {}, settings: {}, test: asObject(member(EARLY_TESTS, name)) };
  }
  const [template, others] = splitByName(config, PROMPT_KEYS);
  // Here `repeats` are votes on one answer, so they change it.
  const rest = withoutAddresses({
    ...withoutOperational(notNamedBy(others, NOT_DEFINING)),
    ...compact({ repeats: config.repeats }),
  });
  const given = Object.entries(notNamedBy(asObject(config.metadata), DESCRIPTIVE_METADATA)).filter(
    ([key, value]) => value !== 'None' && (key === 'max_seq_lengths' || !Object.hasOwn(modelArguments, key)),
  );
  const metadata = compact(Object.fromEntries(given));
  // Metadata reaches the documents only through code that loads them.
  const loadsOwnData = config.custom_dataset !== undefined || asText(config.dataset_path) === null;
  const [ofModel, ofData] = loadsOwnData ? splitByName(metadata, MODEL_METADATA) : [metadata, {}];
  return {
    template: withoutAddresses(compact(template)),
    rest,
    metadata,
    settings: answerSettings(ofModel),
    test: taskSettings(withoutAddresses({ ...ofData, ...testOf(config) })),
  };
}

/** What picks the documents or decides a pass. Code that only reformats documents does neither. */
function testOf(config: JsonObject): JsonObject {
  const path = asText(config.dataset_path)?.replace('hails/mmlu_no_train', 'cais/mmlu').replace(MOVED_DATASET, '');
  return compact({
    data: path,
    data_name: config.dataset_name === 'default' ? null : config.dataset_name,
    split: config.test_split ?? config.validation_split,
    data_arguments: notNamedBy(asObject(config.dataset_kwargs), /^(?:revision|trust_remote_code|token)$/),
    selection: PICKS_DOCUMENTS.test(asText(config.process_docs) ?? '') ? config.process_docs : null,
    filters: config.filter_list,
    metric_options: asArray(config.metric_list).filter(isObject).flatMap(optionsOf),
    ...namedBy(config, /^(?:custom_dataset|process_results)$/),
  });
}

/** A metric that is only listed changes no other's score. */
function optionsOf({ metric = null, aggregation, higher_is_better: _, ...options }: JsonObject): Json[] {
  const own = compact({ ...options, aggregation: isUsualAggregation(metric, aggregation) ? null : aggregation });
  return Object.keys(own).length > 0 || /\s/.test(asText(metric) ?? '') ? [{ metric, ...own }] : [];
}
