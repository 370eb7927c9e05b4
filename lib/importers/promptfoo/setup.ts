import type { JsonObject, Snapshot } from '@/lib/domain/records';
import { asObject, asText, compact } from '../parsing/json';
import { oneLine, statedStep } from '../recording/names';
import { answerSettings, fingerprint, taskSettings } from '../recording/settings';
import type { Column } from './column';
import type { Eval } from './open';
import { providerId, providerOptions, providerSettings } from './providers';

const LONGEST_LABEL = 80;
/** The environment holds credentials under any name, so only the variables that set a request are read. */
const REQUEST_VARIABLES = /_(?:TEMPERATURE|MAX_(?:\w+_)?TOKENS|TOP_[PK]|PENALTY|STOP|BEST_OF|MODEL|DEPLOYMENT_NAME)$/;

export interface ColumnSetup {
  task: string;
  column: Column;
  system: string;
  snapshot: Snapshot;
  settings: JsonObject;
}

/** `testOptions` are the settings that the tests add to every request. */
export function readSetups(
  { document, prompts }: Eval,
  columns: Map<string, Column>,
  testOptions: JsonObject,
): ColumnSetup[] {
  const config = asObject(document.config);
  const providers = [config.providers ?? config.targets ?? []].flat().map(providerOptions);
  const occurrences = new Map<string, number>();
  const arms = new Set<string>();

  return [...columns]
    .sort(([first, a], [second, b]) => a.index - b.index || (first < second ? -1 : 1))
    .map(([task, column]) => {
      const { index, standIn } = column;
      const prompt = asObject(prompts[index]);
      const used = asObject(column.first.provider);
      const listed = asText(prompt.provider) ?? asText(used.label) ?? providerId(column.first.provider);
      const provider = asText(standIn?.label) ?? asText(standIn?.id) ?? listed;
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
      if (!standIn) occurrences.set(pair, nth + 1);
      const options = standIn ?? providers.filter((candidate) => (candidate.label || candidate.id) === provider)[nth];
      const { id, label: _, prompts: __, config: own, env, ...around } = options ?? {};
      const args = { ...asObject(own), ...asObject(prompt.config) };
      const model = asText(id) ?? asText(used.id) ?? provider;
      const variables = Object.entries({ ...asObject(config.env), ...asObject(env) });
      const surroundings = compact({
        provider_options: around,
        env: Object.fromEntries(variables.filter(([name]) => REQUEST_VARIABLES.test(name))),
        vars: asObject(asObject(config.defaultTest).vars),
        extensions: config.extensions,
        filters: config.nunjucksFilters,
        metadata: config.metadata,
      });
      const template = asText(prompt.raw) ?? asText(column.first.promptId) ?? label;
      const settings = compact({
        ...providerSettings(args),
        ...taskSettings({
          ...surroundings,
          provider_options: providerSettings(around),
          metadata: answerSettings(asObject(config.metadata)),
        }),
        test_options: testOptions.test_options ?? testOptions,
        step: statedStep(config.tags),
        // A label may stay while the model behind it changes.
        provider: model === provider ? null : model,
        prompt: template && fingerprint(template),
      });
      // Columns are arms of their own even where the file does not show what differs.
      const arm = fingerprint([system, settings], 16);
      if (arms.has(arm) && !standIn) settings.column = index + 1;
      arms.add(arm);

      const snapshot = compact({
        model,
        framework_version: asText(asObject(document.metadata).promptfooVersion),
        prompt: asText(prompt.raw) ?? label,
        engine_args: args,
        ...surroundings,
        eval_id: asText(document.evalId),
        tags: config.tags,
      });
      return { task, column, system, snapshot, settings };
    });
}
