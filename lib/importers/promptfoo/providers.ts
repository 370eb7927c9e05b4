import type { Json, JsonObject } from '@/lib/domain/records';
import { asObject, asText, compact, isObject } from '../parsing/json';
import { answerSettings } from '../recording/settings';

/** promptfoo's own names for how a provider is called. */
const HOW_IT_RUNS = /^(?:base_path|delay|bust_cache)$/;
/** These stand in for the user, or attack, and call the column's provider in turn. */
const WRAPPERS = /^(?:promptfoo:(?:redteam|simulated)|sequence)/;

export const providerSettings = (options: JsonObject) => answerSettings(options, HOW_IT_RUNS);

/** A provider is given as its id, or as an object with one, perhaps under the kind of call that it serves. */
export function providerId(provider: Json | undefined): string | null {
  if (!isObject(provider)) return asText(provider);
  return asText(provider.id) ?? asText(provider.modelName) ?? asText(provider.label) ?? providerId(provider.text);
}

/** A provider is configured as `id`, as `{id, label, config}` or as `{<id>: {label, config}}`. */
export function providerOptions(given: Json): JsonObject {
  if (!isObject(given)) return { id: given };
  const [id, options] = Object.entries(given)[0] ?? [];
  return 'id' in given || id === undefined || !isObject(options) ? given : { id, ...options };
}

/** A provider that a test names. It may have been written out as a live object, of which only this much is steady. */
export function namedProvider(given: Json | undefined): JsonObject {
  if (!given) return {};
  const { label, config, transform, embedding, classification } = asObject(given);
  return compact({
    id: providerId(given) ?? providerId(embedding ?? classification) ?? providerId(providerOptions(given)),
    label,
    config: asObject(config),
    transform,
  });
}

/** The provider that answered a test in place of its column's, if any. */
export function standInOf(test: JsonObject): JsonObject | null {
  const provider = namedProvider(test.provider);
  return test.provider && !WRAPPERS.test(asText(provider.id) ?? '') ? provider : null;
}
