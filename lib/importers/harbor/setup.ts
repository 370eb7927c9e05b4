import type { Json, JsonObject } from '@/lib/domain/records';
import { asArray, asCount, asObject, asText, compact, isObject } from '../parsing/json';
import { beside, notNamedBy, splitByName } from '../recording/sections';
import { taskSettings } from '../recording/settings';

/** Where a trial ran, and what was kept of it. */
const OF_ONE_TRIAL = /^(?:task|trial_name|trials_dir|job_id|artifacts|source_trial)$/;
const OF_THE_VERIFIER = /^verifier|^override_error_policy$/;
/** They are in the system's name, or change no answer. */
const HARMLESS_OF_AGENT = /^(?:name|import_path|model_name|n_concurrent|concurrency_group|(?:in|ex)clude_logs)$/;
const HARMLESS_OF_ENVIRONMENT = /^(?:force_build|delete|suppress_override_warnings)$/;

/** Each version has more options, and some write only those that were set. A default must equal an option that is absent. */
function withoutDefaults(section: JsonObject): JsonObject {
  const isDefault = (name: string, value: Json) =>
    value === false || value === 'auto' || value === 'docker' || (value === 1 && name.endsWith('multiplier'));
  return Object.fromEntries(Object.entries(section).filter(([name, value]) => !isDefault(name, value)));
}

/** The part of a trial's configuration that it shares with the agent's other trials. */
export const sharedConfig = (trial: JsonObject) => notNamedBy(asObject(trial.config), OF_ONE_TRIAL);

export function setupOf(trial: JsonObject) {
  const { agent: given, environment, ...others } = sharedConfig(trial);
  const [{ verifier, ...ofVerifier }, limits] = splitByName(withoutDefaults(others), OF_THE_VERIFIER);
  const { kwargs, ...agent } = asObject(given);
  const info = asObject(trial.agent_info);
  const { provider, name } = asObject(info.model_info);
  const sandbox = withoutDefaults(notNamedBy(asObject(environment), HARMLESS_OF_ENVIRONMENT));
  const own = { ...limits, ...withoutDefaults(notNamedBy(agent, HARMLESS_OF_AGENT)), sandbox };
  const model = asText(agent.model_name) ?? asText([provider, name].filter(Boolean).join('/'));
  return {
    agent: asText(info.name)!,
    model,
    settings: taskSettings(beside(own, 'agent', asObject(kwargs))),
    test: taskSettings({ ...ofVerifier, verifier: withoutDefaults(asObject(verifier)) }),
    snapshot: compact({
      model,
      engine_args: kwargs,
      agent: compact(agent),
      environment: compact(asObject(environment)),
      ...others,
      verifier: compact(asObject(verifier)),
    }),
    isRegraded: isObject(asObject(trial.config).source_trial),
  };
}

/** What the job's configuration says of one of its datasets. */
export function datasetOf(config: JsonObject, source: string) {
  const isNamed = ({ name, path }: JsonObject) =>
    name === source || asText(path)?.split(/[/\\]/).findLast(Boolean) === source;
  const dataset = asArray(config.datasets).map(asObject).find(isNamed) ?? {};
  const names = (list: Json | undefined) => asArray(list).map(String).sort();
  const version = asText(dataset.version ?? dataset.ref);
  return {
    // These name whatever was newest on the day.
    version: version === 'head' || version === 'latest' ? null : version,
    limited: asCount(dataset.n_tasks) !== null,
    picks: compact({ task_names: names(dataset.task_names), exclude_task_names: names(dataset.exclude_task_names) }),
  };
}
