import { type Framework, PREFIXING_FRAMEWORKS } from './frameworks';
import type { MetricInfo } from './records';

/** These mean the same in every framework, so they have bare ids. */
export const COST = 'cost_usd';
export const LATENCY = 'latency_ms';
export const TOKENS_IN = 'tokens_in';
/** Every generated token, reasoning included, however the provider counts. */
export const TOKENS_OUT = 'tokens_out';
/** The part of `tokens_out` that was reasoning. */
export const TOKENS_REASONING = 'tokens_reasoning';
/** The model's turns, and its calls of tools, in a sample of an agent. */
export const TURNS = 'turns';
export const TOOL_CALLS = 'tool_calls';
export const USAGE_METRICS: readonly string[] = [
  COST,
  LATENCY,
  TOKENS_IN,
  TOKENS_OUT,
  TOKENS_REASONING,
  TURNS,
  TOOL_CALLS,
];

/** The ids that a count of tokens is priced under, Steelyard's own first. A table may use its provider's. */
export const TOKEN_METRICS = {
  input: [TOKENS_IN, 'input_tokens', 'prompt_tokens'],
  output: [TOKENS_OUT, 'output_tokens', 'completion_tokens'],
  reasoning: [TOKENS_REASONING, 'reasoning_tokens'],
};

export const countsTokens = (ids: readonly string[]) =>
  ids.some((id) => TOKEN_METRICS.input.includes(id) || TOKEN_METRICS.output.includes(id));

/** Counted in a unit, so no rate even where every value happens to be 0 or 1. */
export const isAmount = (id: string) => USAGE_METRICS.includes(id) || /[._](tokens|words|ms|seconds|usd)$/.test(id);

export function frameworkMetric(framework: Framework, name: string, variant: string | null = null): MetricInfo {
  return { id: `${framework}.${name}${variant === null ? '' : `:${variant}`}`, name, framework, variant };
}

/** What the id alone says about a metric. */
export function parseMetricId(id: string): MetricInfo {
  const framework = PREFIXING_FRAMEWORKS.find((candidate) => id.startsWith(`${candidate.id}.`))?.id;
  if (!framework) return { id, name: id, framework: null, variant: null };
  const [name = '', ...variant] = id.slice(framework.length + 1).split(':');
  return { id, name, framework, variant: variant.length > 0 ? variant.join(':') : null };
}

export function pluginOf({ framework, name }: Pick<MetricInfo, 'framework' | 'name'>): string | null {
  return framework === null ? null : `${framework}.${name}`;
}
