import type { Json, JsonObject, Snapshot } from '@/lib/domain/records';
import { asArray, asCount, asObject, asText, compact, isObject } from '../parsing/json';
import { mergedSettings, pinnedRevision, shortPath } from '../recording/model-arguments';
import { beside, namedBy, notNamedBy } from '../recording/sections';
import { answerSettings, fingerprint, taskSettings } from '../recording/settings';
import { stepIn } from '../recording/step';
import type { ModelConfig } from './config';

/** What OpenCompass calls the things that do not change answers. */
const OPERATIONAL =
  /^(?:abbr|summarizer_abbr|run_cfg|key|org|batch_padding|openai_proxy_url|http_client_cfg|status_code_mappings|stream_chunk_size|save_every|dump_\w+|output_json_\w+)$/;
/** The parts of a model's configuration that become settings under other names. */
const MODEL_PARTS =
  /^(?:type|path|peft_path|model_kwargs|engine_config|generation_kwargs|gen_config|meta_template|max_out_len)$/;
const ENGINE_KEYS = /^(?:batch_size|max_out_len|max_seq_len|generation_kwargs|gen_config|run_cfg)$/;
/** `n` and `k` count repeats, and show in the metrics' names. */
const DATASET_PARTS = /^(?:abbr|n|k|path|infer_cfg|eval_cfg|reader_cfg)$/;
/** Long-context benchmarks fit their texts to each model's tokenizer, and the models are still meant to be compared. */
const FITTED_TO_MODEL = /^tokenizer/;
const PICKS_QUESTIONS = /^(?:test_split|test_range|output_column)$/;
/** The first rows are a limit. Any other range picks other questions, and numbers them from 0. */
const FIRST_ROWS = /^\[\s*0?\s*:\s*\d*\s*\]$/;

/** A class is dumped by its name or by its module's path, which changes between versions. */
function withShortTypes(section: Json | undefined): JsonObject {
  return JSON.parse(
    JSON.stringify(asObject(section), (key, value) =>
      key === 'type' && typeof value === 'string' ? value.replace(/^opencompass\.(?:\w+\.)*/, '') : value,
    ),
  );
}

const loadingArgs = (model: JsonObject) => ({ ...asObject(model.model_kwargs), ...asObject(model.engine_config) });

/** Everything that shapes a dataset's prompts. */
const promptOf = (dataset: JsonObject) => notNamedBy(withShortTypes(dataset.infer_cfg), /^inferencer$/);

function modelSettings(given: JsonObject, generation: Json | undefined): JsonObject {
  const model = withShortTypes(given);
  const sets = [loadingArgs(model), model.generation_kwargs, model.gen_config, generation].map(asObject);
  const named = compact({
    model: shortPath(model.path),
    backend: model.type,
    revision: pinnedRevision(loadingArgs(model).revision),
    adapter: shortPath(model.peft_path),
    max_out_len: model.max_out_len,
    chat_template: isObject(model.meta_template) ? fingerprint(model.meta_template) : null,
  });
  const others = answerSettings(notNamedBy(model, MODEL_PARTS), OPERATIONAL);
  return beside(beside(named, 'engine', mergedSettings(...sets)), 'model', others);
}

export function settingsOf(model: JsonObject, dataset: JsonObject): JsonObject {
  const { retriever, inferencer } = withShortTypes(dataset.infer_cfg);
  const { type, max_out_len, generation_kwargs, ...inference } = asObject(inferencer);
  const reader = notNamedBy(asObject(dataset.reader_cfg), PICKS_QUESTIONS);
  const asking = compact({
    // The parallel inferencers give the same answers as the plain ones.
    mode: asText(type)
      ?.replace(/(?:Parallel)?Inferencer(?:Parallel)?$|^Parallel/g, '')
      .toLowerCase(),
    shots: asArray(asObject(retriever).fix_id_list).length || asCount(asObject(retriever).ice_num),
    prompt: isObject(dataset.infer_cfg) ? fingerprint({ ...promptOf(dataset), reader }) : null,
  });
  const answering = modelSettings({ ...model, ...compact({ max_out_len }) }, generation_kwargs);
  const others = answerSettings({ ...inference, ...namedBy(dataset, FITTED_TO_MODEL) }, OPERATIONAL);
  return beside(beside(asking, 'model', answering), 'dataset', others);
}

/** A judge is handed its own model's configuration, and a copy of the dataset's. */
function evaluatorOf({ judge_cfg, dataset_cfg: _, llm_evaluator, ...options }: JsonObject): JsonObject {
  return compact({
    ...options,
    judge: modelSettings(asObject(judge_cfg), null),
    llm_evaluator: isObject(llm_evaluator) ? evaluatorOf(llm_evaluator) : null,
  });
}

/** What picks a dataset's questions or decides a pass. */
export function testOf(given: JsonObject): JsonObject {
  const dataset = withShortTypes(given);
  const { test_range: range, test_split: split, output_column } = asObject(dataset.reader_cfg);
  const { evaluator, pred_role: _, ...scoring } = asObject(dataset.eval_cfg);
  const { type, ...loading } = notNamedBy(notNamedBy(dataset, DATASET_PARTS), FITTED_TO_MODEL);
  const named = compact({
    // OpenCompass resolves `opencompass/gsm8k` to `./data/gsm8k`.
    data: asText(dataset.path)?.replace(/^(?:opencompass|(?:\.\/)?data)\/|\/$/g, '') ?? dataset.path,
    loader: type,
    split: split === 'test' ? null : split,
    range: typeof range === 'string' && FIRST_ROWS.test(range) ? null : range,
    reference: output_column,
    evaluator: evaluatorOf(asObject(evaluator)),
  });
  return taskSettings(beside(beside(named, 'eval', scoring), 'dataset', loading));
}

export function snapshotOf({ model, datasets }: ModelConfig): Snapshot {
  const byDataset = (read: (dataset: JsonObject) => Json) =>
    compact(Object.fromEntries([...datasets].map(([name, dataset]) => [name, read(dataset)])));
  return {
    model: asText(model.path),
    model_revision: pinnedRevision(loadingArgs(model).revision),
    prompt: byDataset(promptOf),
    engine_args: { ...loadingArgs(model), ...compact(namedBy(model, ENGINE_KEYS)) },
    model_config: model,
    dataset_configs: byDataset(({ abbr: _, infer_cfg, ...dataset }) =>
      compact({ ...dataset, inferencer: asObject(infer_cfg).inferencer }),
    ),
  };
}

export const stepOf = (model: JsonObject) => stepIn(loadingArgs(model).revision, model.peft_path, model.path);
