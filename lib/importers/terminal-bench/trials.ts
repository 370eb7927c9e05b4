import { rule } from '@/lib/domain/built-in-descriptions';
import { TOKENS_IN, TOKENS_OUT, TURNS } from '@/lib/domain/metric-id';
import type { JsonObject, Sample, Turn } from '@/lib/domain/records';
import type { Folder } from '../finding/folders';
import { asCount, asObject, asText } from '../parsing/json';
import { readLogEnd } from '../parsing/log';
import { episodeTurns, latencyBetween, TEST_OUTPUT_BYTES } from '../recording/agents';
import { describedMetric } from '../recording/metrics';
import { listing } from '../recording/notes';
import { questionKey } from '../recording/settings';
import { replyOf, turnCounts } from '../recording/turns';

export const TRIAL_FILE = /^(?:commands\.txt|panes\/post-(?:agent|test)\.txt)$/;
const TERMINAL_BYTES = 64 * 1024;

export const ACCURACY = describedMetric(
  'terminal-bench',
  'accuracy',
  rule("The share of trials that pass all of their task's tests. A trial that never reached them is unresolved."),
);

/** Why a trial did not end in the usual way, such as `agent_timeout`. */
export function failureModeOf(trial: JsonObject): string | null {
  const mode = asText(trial.failure_mode);
  return mode === 'unset' || mode === 'none' ? null : mode;
}

/** All that is known of an agent that keeps no log of the harness's kind: what was typed, and what the screen showed. */
async function terminalTurns(files: Folder): Promise<Turn[]> {
  const typed = await readLogEnd(files.get('commands.txt'), TERMINAL_BYTES);
  const text = await readLogEnd(files.get('panes/post-agent.txt'), TERMINAL_BYTES);
  const turns: Turn[] = [];
  if (typed) turns.push({ role: 'assistant', content: [{ type: 'tool_call', name: 'terminal', arguments: typed }] });
  if (text) turns.push({ role: 'tool', content: [{ type: 'tool_result', name: 'terminal', text }] });
  return turns;
}

async function whyUnresolved(trial: JsonObject, files: Folder): Promise<string> {
  const tests = Object.entries(asObject(trial.parser_results));
  const failed = tests.flatMap(([name, status]) => (status === 'passed' ? [] : name));
  const mode = failureModeOf(trial);
  return [
    mode && `The trial ended with ${mode}.`,
    failed.length > 0
      ? `Failed tests (${failed.length} of ${tests.length}): ${listing(failed)}`
      : tests.length === 0 && 'No test gave a result.',
    await readLogEnd(files.get('panes/post-test.txt'), TEST_OUTPUT_BYTES),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export async function readTrial(trial: JsonObject, item: string, repeat: number, files: Folder): Promise<Sample> {
  const episodes = await episodeTurns(files);
  const mode = failureModeOf(trial);
  const isResolved = trial.is_resolved === true;
  const scores = { [ACCURACY.id]: Number(isResolved), ...latencyBetween(trial.agent_started_at, trial.agent_ended_at) };
  // An agent that counts no tokens reports 0.
  const [tokensIn, tokensOut] = [asCount(trial.total_input_tokens), asCount(trial.total_output_tokens)];
  if (tokensIn) scores[TOKENS_IN] = tokensIn;
  if (tokensOut) scores[TOKENS_OUT] = tokensOut;
  if (episodes.length > 0) scores[TURNS] = turnCounts(episodes)[TURNS];
  const terminal = episodes.length > 0 ? [] : await terminalTurns(files);
  return {
    ...{ item, repeat, scores },
    question: questionKey([item, trial.instruction ?? null]),
    input: trial.instruction,
    ...(terminal.length > 0 ? { turns: terminal } : replyOf(episodes)),
    explanations: isResolved ? undefined : { [ACCURACY.id]: await whyUnresolved(trial, files) },
    tags: mode ? { stop_reason: mode } : undefined,
  };
}
