import type { JsonObject, Snapshot } from '@/lib/domain/records';
import { asArray, asObject, asText, compact, isObject, member } from '../parsing/json';
import { mergedSettings, pinnedRevision, shortPath } from '../recording/model-arguments';
import { beside, namedBy, notNamedBy } from '../recording/sections';
import { answerSettings, fingerprint, taskSettings } from '../recording/settings';
import { benchmarkArgs } from './config';

const PROMPT_KEYS = /^(?:system_prompt|(?:few_shot_)?prompt_template|query_template)$/;
const DESCRIPTIVE = /^(?:description|pretty_name|paper_url|tags|sample_example|data_statistics|name|data_adapter)$/;
/** The parts of the configuration that the snapshot has under other names. */
const CONFIG_PARTS =
  /^(?:model|model_id|model_args|generation_config|datasets|dataset_args|resolved_benchmarks|evalscope_version|judge|judge_model_args)$/;
/** The parts of it that are settings under other names, or that belong to the test. */
const STATED_ELSEWHERE = /^(?:eval_type|evaluation_identity|judge_strategy|use_sandbox|sandbox\w*)$/;
/** What EvalScope calls the things that do not change answers. */
const OPERATIONAL =
  /^(?:dataset_(?:dir|hub)|eval_(?:backend|config)|rerun_review|outputs|no_timestamp|enable_progress_tracker|ignore_errors|dry_run|mem_cache|stage|api_key|judge_worker_num|analysis_report|collect_perf|force_redownload|judge_id)$/;
/** The same for a benchmark's arguments. Its aggregation shows in the metrics' names. */
const BENCHMARK_PARTS =
  /^(?:dataset_(?:id|revision)|local_path|eval_split|subset_list|default_subset|few_shot_num|filters|metric_list|aggregation|primary_metric|shuffle|review_timeout|extra_params|sandbox_config|evaluation_version)$/;
/** A benchmark's parameters that suit it to one model: such runs are still meant to be compared. */
const FITTED_TO_MODEL = /^(?:tokenizer\w*|is_fc_model|underscore_to_dot|remove_until)$/;
const BACKENDS = new Map(Object.entries({ service: 'openai_api', checkpoint: 'llm_ckpt' }));
const SUBSETS_NAMED = 2;

const promptOf = (args: JsonObject) => compact(namedBy(args, PROMPT_KEYS));

/** Each version spells out more switches that are off, and a run that lacks one is no other arm. */
const withoutDefaults = (section: JsonObject) =>
  Object.fromEntries(
    Object.entries(section).filter(
      ([key, value]) =>
        value !== false &&
        !(key === 'model_task' && value === 'text_generation') &&
        !(key === 'output_types' && String(value) === 'generation'),
    ),
  );

const benchmarkOptions = (args: JsonObject) => notNamedBy(notNamedBy(args, DESCRIPTIVE), PROMPT_KEYS);

export function settingsOf(config: JsonObject, dataset: string): JsonObject {
  const args = benchmarkArgs(config, dataset);
  const prompt = promptOf(args);
  const backend = asText(config.eval_type);
  const named = compact({
    model: shortPath(config.model),
    backend: BACKENDS.get(backend ?? '') ?? backend,
    revision: pinnedRevision(asObject(config.model_args).revision),
    shots: args.few_shot_num,
    prompt: Object.keys(prompt).length > 0 ? fingerprint(prompt) : null,
    version: asObject(member(asObject(config.evaluation_identity).benchmarks, dataset)).evaluation_version,
  });
  const engine = mergedSettings(asObject(config.model_args), asObject(config.generation_config));
  const run = withoutDefaults(notNamedBy(notNamedBy(config, CONFIG_PARTS), STATED_ELSEWHERE));
  const benchmark = {
    ...withoutDefaults(notNamedBy(benchmarkOptions(args), BENCHMARK_PARTS)),
    ...namedBy({ ...asObject(args.extra_params), ...asObject(args.filters) }, FITTED_TO_MODEL),
  };
  const ofModel = beside(beside(named, 'engine', engine), 'run', answerSettings(run, OPERATIONAL));
  return beside(ofModel, 'dataset', taskSettings(benchmark, OPERATIONAL));
}

/** What picks the questions or decides a pass. `subsets` are those that the run covers. */
export function testOf(config: JsonObject, dataset: string, subsets: string[], judged: boolean): JsonObject {
  const args = benchmarkArgs(config, dataset);
  const sorted = subsets.filter((name) => name !== 'default').sort();
  const sandboxed = config.use_sandbox === true || asObject(config.sandbox).enabled === true;
  const named = compact({
    data: args.local_path ?? args.dataset_id,
    data_name: args.default_subset === 'default' ? null : args.default_subset,
    split: args.eval_split,
    subsets: sorted.length > SUBSETS_NAMED ? `${sorted.length} (${fingerprint(sorted)})` : sorted.join(', '),
    filters: isObject(args.filters) ? notNamedBy(args.filters, FITTED_TO_MODEL) : args.filters,
    metric_options: asArray(args.metric_list).filter(isObject),
    review_timeout: args.review_timeout,
    sandbox: sandboxed
      ? { on: true, ...asObject(asObject(config.sandbox).default_config), ...asObject(args.sandbox_config) }
      : null,
    judge: judged ? judgeOptions(config) : null,
  });
  const parameters = notNamedBy(asObject(args.extra_params), FITTED_TO_MODEL);
  return taskSettings(beside(named, 'dataset', parameters));
}

function judgeOptions({ judge, judge_strategy, judge_model_args }: JsonObject): JsonObject {
  const { models, strategy = judge_strategy, ...options } = { ...asObject(judge_model_args), ...asObject(judge) };
  return compact({
    ...answerSettings(options, OPERATIONAL),
    // Where a judge did the scoring, `auto` and `llm` came to the same.
    strategy: strategy === 'llm_recall' ? strategy : null,
    models: asArray(models).map((model) => answerSettings(asObject(model), OPERATIONAL)),
  });
}

export function snapshotOf(config: JsonObject, benchmarks: Map<string, JsonObject>): Snapshot {
  const byDataset = (read: (args: JsonObject) => JsonObject) =>
    compact(Object.fromEntries([...benchmarks].map(([name, args]) => [name, read(args)])));
  const version = asText(config.evalscope_version);
  return {
    ...compact({
      ...notNamedBy(notNamedBy(config, CONFIG_PARTS), /^(?:work_dir|use_cache|dataset_dir)$/),
      judge_config: config.judge ?? config.judge_model_args,
    }),
    model: asText(config.model),
    model_revision: pinnedRevision(asObject(config.model_args).revision),
    framework_version: version === '0.0.0_dev' ? null : version,
    prompt: byDataset(promptOf),
    engine_args: compact({ ...asObject(config.model_args), ...asObject(config.generation_config) }),
    dataset_configs: byDataset((args) => compact(benchmarkOptions(args))),
  };
}
