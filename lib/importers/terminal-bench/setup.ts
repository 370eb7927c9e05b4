import type { JsonObject } from '@/lib/domain/records';
import { asArray, asObject, asText, compact } from '../parsing/json';
import { notNamedBy, splitByName } from '../recording/sections';
import { taskSettings } from '../recording/settings';

const HARMLESS = /^(?:livestream|n_concurrent_trials|n_attempts|no_rebuild|cleanup|model_name)$/;
const OF_THE_TESTS = /^global_test_timeout_sec$/;

/** What `run_metadata.json` and `tb.lock` say of a run. Either may be empty. */
export function setupOf(metadata: JsonObject, lock: JsonObject) {
  const [agent, dataset] = [asObject(lock.agent), asObject(lock.dataset)];
  const kwargs = { ...asObject(agent.extra_kwargs), ...asObject(metadata.agent_kwargs) };
  const model = asText(metadata.model_name ?? agent.model_name ?? kwargs.model_name ?? kwargs.model);
  const config = asObject(lock.run_config);
  // Earlier versions have no multiplier, which is the same as 1.
  const stated = config.global_timeout_multiplier === 1 ? notNamedBy(config, /^global_timeout_multiplier$/) : config;
  const [ofTests, ofAgent] = splitByName(stated, OF_THE_TESTS);
  const path = asText(metadata.dataset_path ?? dataset.local_path);
  const version = asText(metadata.dataset_version ?? dataset.version);
  return {
    agent: asText(metadata.agent_name ?? agent.name),
    model,
    dataset: asText(metadata.dataset_name ?? dataset.name) ?? path?.split(/[/\\]/).findLast(Boolean),
    version,
    tasks: asArray(metadata.task_ids ?? dataset.task_ids).map(String),
    settings: taskSettings({ ...ofAgent, ...kwargs }, HARMLESS),
    test: compact({ ...ofTests, dataset_path: version ? null : path }),
    snapshot: compact({
      model,
      framework_version: asObject(lock.harness).version,
      engine_args: kwargs,
      agent: compact({ name: metadata.agent_name ?? agent.name, import_path: agent.import_path }),
      run_id: metadata.run_id,
      run_config: config,
      commit: metadata.commit_hash,
      dataset_path: path,
    }),
  };
}
