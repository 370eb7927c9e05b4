import type { JsonObject } from '@/lib/domain/records';
import { asArray, asObject, asText, member } from '../parsing/json';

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
