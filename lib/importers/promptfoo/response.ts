import { COST, LATENCY } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import { asArray, asNumber, asObject } from '../parsing/json';
import { replyOf, toTurn, toTurns, turnCounts } from '../recording/turns';
import { tokenScores } from '../recording/usage';

const isCall = (given: Json) => /^(?:function|tool_use)$/.test(String(asObject(given).type));

/** A simulated user or an attacker leaves the whole conversation. A model that calls tools gives the calls as output. */
export function replyIn({ output, metadata }: JsonObject): Pick<Sample, 'output' | 'turns' | 'scores'> {
  const conversation = toTurns(asObject(metadata).messages) ?? [];
  const firstReply = conversation.findIndex(({ role }) => role === 'assistant');
  if (firstReply !== -1) {
    const reply = replyOf(conversation.slice(firstReply));
    return { ...reply, scores: turnCounts(conversation) };
  }
  const calls = asArray(output).filter(isCall);
  const message = calls.length > 0 ? { tool_calls: calls } : asObject(output);
  return { output, turns: Array.isArray(message.tool_calls) ? [toTurn(message)] : undefined, scores: {} };
}

const reasoningIn = (tokenUsage: Json | undefined) =>
  asNumber(asObject(asObject(tokenUsage).completionDetails).reasoning);

/**
 * promptfoo writes 0 where it knows no price or count, and for an answer from its cache it times the cache.
 * No reasoning is a true 0 only in a column whose `sums` show some.
 */
export function addUsage({ scores }: Sample, result: JsonObject, sums: JsonObject): void {
  const response = asObject(result.response);
  const tokens = asObject(response.tokenUsage ?? result.tokenUsage);
  const latency = asNumber(response.cached ? response.latencyMs : result.latencyMs);
  const cost = asNumber(result.cost) || asNumber(response.cost);
  if (latency !== null) scores[LATENCY] = latency;
  if (cost) scores[COST] = cost;
  const [input, output] = [asNumber(tokens.prompt) ?? 0, asNumber(tokens.completion) ?? 0];
  if (input + output === 0) return;
  const reasoning = reasoningIn(tokens) || (reasoningIn(sums.tokenUsage) ? 0 : null);
  Object.assign(scores, tokenScores({ input, output, total: asNumber(tokens.total), reasoning }));
}
