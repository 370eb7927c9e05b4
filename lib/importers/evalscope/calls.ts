import { LATENCY, TOKENS_IN, TOKENS_OUT, TOKENS_REASONING } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import { asArray, asNumber, asObject, asText } from '../parsing/json';
import { contentText } from '../recording/parts';

/** What the calls to the model cost and how the last one ended. */
export interface Call {
  usage: Sample['scores'];
  error?: string;
  stop: string | null;
}

type Counts = Record<'input' | 'output' | 'reasoning' | 'total', Json | undefined>;

/** One generation's share of the tokens of a call that made several. */
function tokensOf(counts: Counts, generations = 1): Call['usage'] {
  const [input, output, reasoning] = [asNumber(counts.input), asNumber(counts.output), asNumber(counts.reasoning)];
  // Local models and failed calls record zeros for counts that were never taken.
  if (!input) return {};
  if (output === null) return { [TOKENS_IN]: input };
  if (reasoning === null) return { [TOKENS_IN]: input, [TOKENS_OUT]: output / generations };
  // Some providers count reasoning beside the output, and not within it.
  const apart = reasoning > output || asNumber(counts.total) === input + output + reasoning;
  return {
    [TOKENS_IN]: input,
    [TOKENS_OUT]: (apart ? output + reasoning : output) / generations,
    [TOKENS_REASONING]: reasoning / generations,
  };
}

/** From a 0.x row, which is a chat completion. */
export function chatUsage(row: JsonObject): Call['usage'] {
  const {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: total,
    completion_tokens_details,
  } = asObject(row.usage);
  const reasoning = asObject(completion_tokens_details).reasoning_tokens;
  return tokensOf({ input, output, reasoning, total }, asArray(row.choices).length);
}

/** From a 1.x prediction. */
export function callOf(row: JsonObject): Call {
  const { usage, time, error, choices, perf_metrics } = asObject(row.model_output);
  const {
    input_tokens: input,
    output_tokens: output,
    reasoning_tokens: reasoning,
    total_tokens: total,
  } = asObject(usage);
  const calls = asArray(row.messages).flatMap((message) => asObject(message).perf_metrics ?? []);
  const sum = (key: string) => calls.reduce<number>((all, call) => all + (asNumber(asObject(call)[key]) ?? 0), 0);
  // In a conversation of several calls, `model_output` may be the last one's alone.
  const lastOnly = calls.length > 1 && sum('input_tokens') > (asNumber(input) ?? 0);
  const tokens = lastOnly
    ? tokensOf({ input: sum('input_tokens'), output: sum('output_tokens'), reasoning: null, total: null })
    : tokensOf({ input, output, reasoning, total });
  const seconds = calls.length > 1 ? sum('latency') : asNumber(time ?? asObject(perf_metrics).latency);
  return {
    usage: seconds === null ? tokens : { ...tokens, [LATENCY]: seconds * 1000 },
    error: error ? contentText(error) : undefined,
    stop: asText(asObject(asArray(choices)[0]).stop_reason),
  };
}
