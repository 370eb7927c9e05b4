import type { JsonObject, Snapshot } from '@/lib/domain/records';
import { asArray, asObject, asText, compact, member } from '../parsing/json';
import { mergedSettings, pinnedRevision, shortPath } from '../recording/model-arguments';
import { fingerprint, taskSettings } from '../recording/settings';

const PROMPT_KEYS = ['system_prompt', 'prompt_template', 'few_shot_prompt_template', 'query_template'];
const DESCRIPTIVE = /^(?:description|pretty_name|paper_url|tags|sample_example|data_statistics|name)$/;
const SUBSETS_NAMED = 2;
/** Up to 0.17 the rows do not show that a judge scored them. These benchmarks call one unless told otherwise. */
const JUDGED_BENCHMARKS = [
  'alpaca_eval',
  'arena_hard',
  'chinese_simpleqa',
  'general_arena',
  'hle',
  'needle_haystack',
  'simple_qa',
];

export const datasetsIn = (config: JsonObject) => asArray(config.datasets).flatMap((name) => asText(name) ?? []);

export function modelIn(config: JsonObject): string | null {
  return asText(config.model_id) ?? asText(config.model)?.split('/').findLast(Boolean) ?? null;
}

export function benchmarkArgs(config: JsonObject, dataset: string): JsonObject {
  return {
    ...asObject(member(config.dataset_args, dataset)),
    ...asObject(member(config.resolved_benchmarks, dataset)),
  };
}

function promptOf(args: JsonObject): JsonObject {
  return compact(Object.fromEntries(PROMPT_KEYS.map((key) => [key, args[key]])));
}

/** `subsets` are those that the run covers: two runs on different ones are not repeats of each other. */
export function settingsOf(config: JsonObject, dataset: string, subsets: string[]): JsonObject {
  const args = benchmarkArgs(config, dataset);
  const prompt = promptOf(args);
  const sorted = subsets.toSorted();
  return compact({
    model: shortPath(config.model),
    revision: pinnedRevision(asObject(config.model_args).revision),
    ...mergedSettings(asObject(config.model_args), asObject(config.generation_config)),
    ...taskSettings({
      ...asObject(args.extra_params),
      filters: args.filters ?? null,
      chat_template: config.chat_template ?? null,
    }),
    shots: args.few_shot_num,
    split: args.eval_split,
    shuffle_choices: args.shuffle_choices || null,
    prompt: Object.keys(prompt).length > 0 ? fingerprint(prompt) : null,
    subsets: sorted.length > SUBSETS_NAMED ? `${sorted.length} (${fingerprint(sorted)})` : sorted.join(', '),
    version: asObject(member(asObject(config.evaluation_identity).benchmarks, dataset)).evaluation_version,
  });
}

export function snapshotOf(config: JsonObject, benchmarks: Map<string, JsonObject>): Snapshot {
  const byDataset = (read: (args: JsonObject) => JsonObject) =>
    compact(Object.fromEntries([...benchmarks].map(([name, args]) => [name, read(args)])));
  const { eval_type, api_url, limit, repeats, seed, ignore_errors, judge_strategy, judge_model_args, judge } = config;
  const version = asText(config.evalscope_version);
  return {
    model: asText(config.model),
    model_revision: pinnedRevision(asObject(config.model_args).revision),
    framework_version: version === '0.0.0_dev' ? null : version,
    prompt: byDataset(promptOf),
    engine_args: compact({ ...asObject(config.model_args), ...asObject(config.generation_config) }),
    ...compact({
      eval_type,
      api_url,
      limit,
      repeats,
      seed,
      ignore_errors,
      judge_strategy,
      judge_config: judge ?? judge_model_args,
    }),
    dataset_configs: byDataset((args) =>
      compact(
        Object.fromEntries(
          Object.entries(args).filter(([key]) => !DESCRIPTIVE.test(key) && !PROMPT_KEYS.includes(key)),
        ),
      ),
    ),
  };
}

export interface JudgeConfig {
  models: string[];
  rubric: string | null;
  /** What a reply must hold to give a verdict. Null where the user chose a pattern, which is Python's and is not run. */
  verdict: RegExp | null;
  /** The configuration alone shows that a judge scored this dataset. */
  certain: boolean;
}

export function judgeConfigOf(config: JsonObject, dataset: string): JudgeConfig {
  const newest = asObject(config.judge);
  const args = { ...asObject(config.judge_model_args), ...asObject(newest.contract) };
  const strategy = newest.strategy ?? config.judge_strategy;
  const models = [args, ...asArray(newest.models).map(asObject)].flatMap(({ model_id }) => asText(model_id) ?? []);
  return {
    models,
    rubric: [args.system_prompt, args.prompt_template].flatMap((text) => asText(text) ?? []).join('\n\n') || null,
    verdict: asText(args.score_pattern) ? null : args.score_type === 'numeric' ? /\[\[\d/ : /[AB]/,
    certain:
      strategy === 'llm' || strategy === 'llm_recall' || (strategy === 'auto' && JUDGED_BENCHMARKS.includes(dataset)),
  };
}
