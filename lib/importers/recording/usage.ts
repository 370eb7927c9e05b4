import { TOKENS_IN, TOKENS_OUT, TOKENS_REASONING } from '@/lib/domain/metric-id';

/** One call's tokens as its provider counts them. */
export interface StatedTokens {
  input: number;
  output: number;
  total: number | null;
  reasoning: number | null;
  cached?: number;
}

/**
 * Scores that mean the same for every provider. Some count reasoning within the output and cached tokens within the
 * input, and some beside them. What the total has to spare tells which.
 */
export function tokenScores({ input, output, total, reasoning, cached = 0 }: StatedTokens): Record<string, number> {
  const spare = (total ?? 0) - input - output;
  const thought = reasoning ?? 0;
  const isBeside = thought > output || (spare !== cached && (spare === thought || spare >= thought + cached));
  const beside = isBeside ? thought : 0;
  const scores = { [TOKENS_IN]: input + (spare - beside >= cached ? cached : 0), [TOKENS_OUT]: output + beside };
  return reasoning === null ? scores : { ...scores, [TOKENS_REASONING]: reasoning };
}
