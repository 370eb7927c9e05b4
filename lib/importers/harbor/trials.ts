import { sum } from 'd3-array';
import { higher } from '@/lib/domain/built-in-descriptions';
import { COST, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { JsonObject, MetricInfo, Sample } from '@/lib/domain/records';
import { redactError } from '@/lib/domain/redact';
import type { Folder } from '../finding/folders';
import { asArray, asNumber, asObject, asScore, asText, member } from '../parsing/json';
import { Causes, latencyBetween } from '../recording/agents';
import { describedMetric } from '../recording/metrics';
import { oneLine } from '../recording/names';
import type { Notes } from '../recording/notes';
import { entryOf } from '../recording/tally';
import { readTrajectory } from './trajectory';
import { rewardDetails, testOutput } from './verifier';

export const REWARD = 'reward';
const USAGE = { [TOKENS_IN]: 'n_input_tokens', [TOKENS_OUT]: 'n_output_tokens', [COST]: 'cost_usd' };

/** A verifier's other values may be anything, so they are described by their names alone. */
export function rewardMetric(name: string): MetricInfo {
  const described =
    name === REWARD
      ? higher("What the task's verifier gave the trial, usually 1 for a pass and 0 otherwise.")
      : undefined;
  return describedMetric('harbor', oneLine(name.replaceAll(':', ' ')), described);
}

export const rewardsOf = (trial: JsonObject) => asObject(asObject(trial.verifier_result).rewards);

function usageOf(trial: JsonObject, steps: JsonObject[]): Sample['scores'] {
  const parts = trial.agent_result ? [trial] : steps;
  const scores: Record<string, number> = {};
  for (const [metric, key] of Object.entries(USAGE)) {
    // An agent that counts nothing, or knows no price, may report 0.
    const total = sum(parts, (part) => asNumber(asObject(part.agent_result)[key]));
    if (total > 0) scores[metric] = total;
  }
  for (const { started_at, finished_at } of [trial, ...steps].map((part) => asObject(part.agent_execution))) {
    for (const [metric, ms] of Object.entries(latencyBetween(started_at, finished_at)))
      scores[metric] = (scores[metric] ?? 0) + ms;
  }
  return scores;
}

/** One agent's trials on one dataset. */
export class Trials {
  readonly attempts = new Map<string, number>();
  /** Each task's checksum, or its name where there is none. */
  readonly contents = new Set<string>();
  /** The rewards that each judge gave. */
  readonly judges = new Map<string | null, Set<string>>();
  readonly counted = new Causes();
  readonly leftOut = new Causes();
  readonly metrics: Map<string, MetricInfo>;
  readonly primary: MetricInfo;

  /** `rewards` names every reward of these trials, since Harbor counts one that a trial lacks as 0. */
  constructor(
    readonly evalKey: string,
    rewards: string[],
  ) {
    this.metrics = new Map(rewards.map((name) => [name, rewardMetric(name)]));
    this.primary = this.metrics.get(REWARD) ?? this.metrics.get(rewards[0]!)!;
    this.primary.direction ??= 'higher';
  }

  async sample(trial: JsonObject, files: Folder, notes: Notes): Promise<Sample> {
    const item = asText(trial.task_name)!;
    const repeat = this.attempts.get(item) ?? 0;
    this.attempts.set(item, repeat + 1);
    const checksum = asText(trial.task_checksum)?.slice(0, 16);
    this.contents.add(checksum ?? item);
    const steps = asArray(trial.step_results).map(asObject);
    const { scores, ...texts } = await readTrajectory(
      files,
      steps.map(({ step_name }) => String(step_name)),
      notes,
    );
    const rewards = rewardsOf(trial);
    for (const [name, { id }] of this.metrics) scores[id] = asScore(member(rewards, name) ?? 0);

    const exception = asObject([trial, ...steps].find((part) => part.exception_info)?.exception_info);
    const ending = asText(exception.exception_type) ?? (Object.keys(rewards).length === 0 ? 'no reward' : null);
    const ended = [ending, redactError(asText(exception.exception_message) ?? '')].filter(Boolean).join(': ');
    // Versions that mark a reward as invalid leave it out of their means.
    const isLeftOut = trial.reward_valid === false;
    if (ending) (isLeftOut ? this.leftOut : this.counted).add(ending);
    const reasons = new Map([[this.primary.id, [ended]]]);
    if ((scores[this.primary.id] ?? 0) < 1) reasons.get(this.primary.id)!.push(...(await testOutput(files, notes)));
    for (const { reward, judge, explanation } of await rewardDetails(files, notes)) {
      const { id } = this.metrics.get(reward) ?? this.primary;
      entryOf(reasons, id, () => []).push(explanation);
      if (judge !== undefined) entryOf(this.judges, judge, () => new Set([this.primary.id])).add(id);
    }
    const explanations = [...reasons].map(([id, parts]) => [id, parts.filter(Boolean).join('\n\n')]);
    return {
      ...{ item, repeat, question: checksum, ...texts },
      error: isLeftOut ? ended || 'Harbor marks the reward as invalid.' : undefined,
      explanations: Object.fromEntries(explanations.filter(([, text]) => text)),
      scores: { ...scores, ...usageOf(trial, steps) },
      tags: ending ? { stop_reason: ending } : undefined,
    };
  }
}
