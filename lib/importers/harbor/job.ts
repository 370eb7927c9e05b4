import { Problem } from '@/lib/domain/errors';
import type { JsonObject } from '@/lib/domain/records';
import type { Folder } from '../finding/folders';
import type { InputFile } from '../format';
import { asArray, asObject, asText, isObject, readJson } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { entryOf } from '../recording/tally';

export interface JobFiles {
  name: string;
  /** Absent for trials that were started on their own. */
  result?: InputFile;
  config?: InputFile;
  lock?: InputFile;
  /** The trials that have ended, by their folder's name. */
  trials: Map<string, Folder>;
}

export interface Job {
  result: JsonObject;
  config: JsonObject;
  version: string | null;
  /** The job's own figures, by `evalKeyOf`. */
  evals: JsonObject;
  /** Whether the result has the trials in it, as early versions write. Known once they were read. */
  holdsTrials: boolean;
  /** May be called again. */
  trials(): AsyncGenerator<[trial: JsonObject, files: Folder]>;
}

export const AD_HOC = 'adhoc';
const NO_FILES: Folder = new Map();

export function evalKeyOf({ agent_info, source }: JsonObject): string {
  const { name, model_info } = asObject(agent_info);
  return [name, asObject(model_info).name, asText(source) ?? AD_HOC].filter(Boolean).join('__');
}

/** The trials as the job's figures list them: each with its rewards, or its exception. */
function listedTrials(key: string, figures: JsonObject, config: JsonObject): JsonObject[] {
  const [name = '', ...others] = key.split('__');
  const source = others.pop() ?? AD_HOC;
  const [agent, another] = asArray(config.agents);
  const shared = {
    source,
    agent_info: { name, model_info: { name: others.join('__') } },
    config: { agent: another ? {} : (agent ?? {}), timeout_multiplier: config.timeout_multiplier ?? null },
  };
  const trials = new Map<string, { rewards: JsonObject; exception_info: JsonObject | null }>();
  const trialOf = (trial: unknown) => entryOf(trials, String(trial), () => ({ rewards: {}, exception_info: null }));
  for (const [reward, byValue] of Object.entries(asObject(figures.reward_stats))) {
    for (const [value, names] of Object.entries(asObject(byValue)))
      for (const trial of asArray(names)) trialOf(trial).rewards[reward] = value;
  }
  for (const [exception_type, names] of Object.entries(asObject(figures.exception_stats)))
    for (const trial of asArray(names)) trialOf(trial).exception_info = { exception_type };
  return [...trials].map(([trial_name, { rewards, exception_info }]) => ({
    ...{ ...shared, trial_name, exception_info },
    task_name: trial_name.replace(/__[^_]+$/, ''),
    verifier_result: { rewards },
  }));
}

function checked(trial: unknown, where: string): JsonObject {
  if (isObject(trial) && asText(trial.task_name) && asText(asObject(trial.agent_info).name)) return trial;
  throw new Problem('invalid', `${where}: a trial's result has no task_name or no agent_info`);
}

export async function openJob(files: JobFiles): Promise<Job> {
  const document = files.result && (await openJson(files.result, [['trial_results']]));
  const result = asObject(document?.rest);
  if (files.result && !isObject(result.stats))
    throw new Problem('invalid', `${files.result.name}: the job has no stats`);
  const config = files.config ? asObject(await readJson(files.config)) : {};
  const lock = files.lock && (await openJson(files.lock, [['trials']]));
  const evals = asObject(asObject(result.stats).evals);

  async function* trials(): ReturnType<Job['trials']> {
    for (const folder of files.trials.values()) {
      const file = folder.get('result.json')!;
      yield [checked(await readJson(file), file.name), folder];
    }
    if (files.trials.size > 0) return;
    for await (const entries of document?.collections[0]?.entries() ?? []) {
      job.holdsTrials = true;
      for (const { value } of entries) yield [checked(value, files.result!.name), NO_FILES];
    }
    for (const [key, figures] of job.holdsTrials ? [] : Object.entries(evals))
      for (const trial of listedTrials(key, asObject(figures), config))
        yield [checked(trial, files.result!.name), NO_FILES];
  }
  const version = asText(asObject(asObject(lock?.rest).harbor).version);
  const job: Job = { result, config, evals, trials, version, holdsTrials: false };
  return job;
}
