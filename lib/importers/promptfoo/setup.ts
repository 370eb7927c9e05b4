import type { Json, JsonObject, Snapshot } from '@/lib/domain/records';
import { asObject, asText, compact, isObject } from '../parsing/json';
import { oneLine } from '../recording/names';
import { answerSettings, fingerprint } from '../recording/settings';
import { type Column, providerId } from './column';
import type { Eval } from './open';

const LONGEST_LABEL = 80;

export interface ColumnSetup {
  index: number;
  column: Column;
  system: string;
  snapshot: Snapshot;
  settings: JsonObject;
}

export function readSetups({ document, prompts }: Eval, columns: Map<number, Column>): ColumnSetup[] {
  const config = asObject(document.config);
  const providers = [config.providers ?? []].flat().map(providerOptions);
  const occurrences = new Map<string, number>();
  const arms = new Set<string>();

  return [...columns]
    .sort(([a], [b]) => a - b)
    .map(([index, column]) => {
      const prompt = asObject(prompts[index]);
      const used = asObject(column.first.provider);
      const provider = asText(prompt.provider) ?? asText(used.label) ?? providerId(column.first.provider);
      const label =
        asText(prompt.label) ??
        asText(prompt.display) ??
        asText(asObject(column.first.prompt).label) ??
        asText(prompt.raw);
      const system =
        [oneLine(provider ?? ''), oneLine(label ?? '', LONGEST_LABEL)].filter(Boolean).join(' / ') ||
        `column ${index + 1}`;

      // One provider may be listed several times with different options. Its columns then come in the same order.
      const pair = JSON.stringify([provider, label, prompt.raw]);
      const nth = occurrences.get(pair) ?? 0;
      occurrences.set(pair, nth + 1);
      const options = providers.filter((candidate) => (candidate.label || candidate.id) === provider)[nth] ?? {};
      const args = { ...asObject(options.config), ...asObject(prompt.config) };
      const model = asText(options.id) ?? asText(used.id) ?? provider;
      const template = asText(prompt.raw) ?? asText(column.first.promptId) ?? label;
      const settings = compact({
        ...answerSettings(args),
        // A label may stay while the model behind it changes.
        provider: model === provider ? null : model,
        prompt: template && fingerprint(template),
      });
      // Columns are arms of their own even where the file does not show what differs.
      const arm = fingerprint([system, settings], 16);
      if (arms.has(arm)) settings.column = index + 1;
      arms.add(arm);

      const snapshot = compact({
        model,
        framework_version: asText(asObject(document.metadata).promptfooVersion),
        prompt: asText(prompt.raw) ?? label,
        engine_args: args,
        eval_id: asText(document.evalId),
        tags: config.tags,
      });
      return { index, column, system, snapshot, settings };
    });
}

/** A provider is configured as `id`, as `{id, label, config}` or as `{<id>: {label, config}}`. */
function providerOptions(given: Json): JsonObject {
  if (!isObject(given)) return { id: given };
  const [id, options] = Object.entries(given)[0] ?? [];
  return 'id' in given || id === undefined ? given : { id, ...asObject(options) };
}
