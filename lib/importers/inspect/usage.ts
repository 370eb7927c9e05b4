import { COST, LATENCY, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Turn } from '@/lib/domain/records';
import { asArray, asNumber, asObject, member } from '../parsing/json';
import { tokenScores } from '../recording/usage';

const eventsOf = (record: JsonObject) => asArray(record.events ?? asObject(record.transcript).events).map(asObject);

function milliseconds(seconds: Json | undefined): number | undefined {
  const given = asNumber(seconds);
  return given === null ? undefined : Math.round(given * 1e6) / 1e3;
}

function spendOf(usage: JsonObject): Record<string, number> {
  const count = (key: string) => asNumber(usage[key]) ?? 0;
  const [input, output] = [count('input_tokens'), count('output_tokens')];
  if (input + output === 0) return {};
  const tokens = tokenScores({
    input,
    output,
    total: asNumber(usage.total_tokens),
    reasoning: asNumber(usage.reasoning_tokens),
    cached: count('input_tokens_cache_read') + count('input_tokens_cache_write'),
  });
  return asNumber(usage.total_cost) === null ? tokens : { ...tokens, [COST]: count('total_cost') };
}

/** The evaluated model's own use. Its total includes any grading that it did, so then its earlier calls count. */
function ownUsages(record: JsonObject, model: string): JsonObject[] {
  const events = eventsOf(record);
  const scoring = events.findIndex((event) => event.type === 'scorers' || event.type === 'scorer');
  const isCall = (event: JsonObject) => event.event === 'model' && event.model === model;
  const total = member(record.model_usage, model);
  if (total && (scoring === -1 || !events.slice(scoring).some(isCall))) return [asObject(total)];
  const calls = events.slice(0, scoring === -1 ? undefined : scoring).filter(isCall);
  return (calls.length > 0 ? calls : [record]).map((call) => asObject(asObject(call.output).usage));
}

/** A sample's time, tokens and cost, as scores. */
export function usageOf(record: JsonObject, model: string): Record<string, number> {
  const latency = milliseconds(record.working_time) ?? milliseconds(record.total_time);
  const scores: Record<string, number> = latency === undefined ? {} : { [LATENCY]: latency };
  for (const usage of ownUsages(record, model)) {
    for (const [id, amount] of Object.entries(spendOf(usage))) scores[id] = (scores[id] ?? 0) + amount;
  }
  return scores;
}

/** What each turn took, by the id of the model's message or of the call that a tool answered. */
export function turnSpending(record: JsonObject): Map<Json | undefined, Omit<Turn, 'role' | 'content'>> {
  const spending = new Map<Json | undefined, Omit<Turn, 'role' | 'content'>>();
  for (const event of eventsOf(record)) {
    if (event.event !== 'model' && event.event !== 'tool') continue;
    const { choices, usage, time } = asObject(event.output);
    const id = event.event === 'tool' ? event.id : asObject(asObject(asArray(choices)[0]).message).id;
    const spent = spendOf(asObject(usage));
    const duration_ms = milliseconds(event.working_time ?? time);
    if (id) spending.set(id, { tokens_in: spent[TOKENS_IN], tokens_out: spent[TOKENS_OUT], duration_ms });
  }
  return spending;
}
