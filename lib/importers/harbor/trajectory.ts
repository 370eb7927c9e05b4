/** Reads the Agent Trajectory Interchange Format (ATIF). */
import { TOKENS_REASONING } from '@/lib/domain/metric-id';
import type { JsonObject, Part, Sample, Turn } from '@/lib/domain/records';
import type { Folder } from '../finding/folders';
import { asArray, asCount, asObject, asText, readJson } from '../parsing/json';
import { episodeTurns } from '../recording/agents';
import type { Notes } from '../recording/notes';
import { contentText } from '../recording/parts';
import { replyOf, toTurn, turnCounts } from '../recording/turns';

/** A task with several steps has one for each, and an agent that sums up its context goes on in another. */
export const TRAJECTORY_FILE = /^(?:steps\/([^/]+)\/)?agent\/trajectory(?:\.cont-(\d+))?\.json$/;

function turnsOfStep(step: JsonObject): Turn[] {
  const calls = asArray(step.tool_calls).map(asObject);
  const turn = toTurn({
    role: step.source === 'agent' ? 'assistant' : (asText(step.source) ?? 'user'),
    content: step.message ?? '',
    reasoning_content: step.reasoning_content ?? null,
    tool_calls: calls.length > 0 ? calls.map((call) => ({ ...call, name: call.function_name ?? null })) : null,
  });
  const { prompt_tokens, completion_tokens } = asObject(step.metrics);
  turn.tokens_in = asCount(prompt_tokens) ?? undefined;
  turn.tokens_out = asCount(completion_tokens) ?? undefined;
  const results = asArray(asObject(step.observation).results).map((given): Part => {
    const { source_call_id, content } = asObject(given);
    const name = asText(calls.find((call) => call.tool_call_id === source_call_id)?.function_name) ?? undefined;
    return { type: 'tool_result', name, id: asText(source_call_id) ?? undefined, text: contentText(content) };
  });
  return results.length > 0 ? [turn, { role: 'tool', content: results }] : [turn];
}

/** A sample's texts and the counts that only its trajectory gives. `steps` names the task's steps in their order. */
export async function readTrajectory(
  files: Folder,
  steps: string[],
  notes: Notes,
): Promise<Pick<Sample, 'input' | 'output' | 'turns' | 'scores'>> {
  const parts = [...files].flatMap(([name, file]) => {
    const match = TRAJECTORY_FILE.exec(name);
    return match ? { file, step: steps.indexOf(match[1] ?? ''), part: Number(match[2] ?? 0) } : [];
  });
  const turns = parts.length === 0 ? await episodeTurns(files) : [];
  const scores: Sample['scores'] = {};
  for (const { file } of parts.sort((a, b) => a.step - b.step || a.part - b.part)) {
    const trajectory = asObject(await notes.attempt('A trajectory is not shown', () => readJson(file)));
    for (const step of asArray(trajectory.steps).map(asObject))
      if (!step.is_copied_context) turns.push(...turnsOfStep(step));
    const reasoning = asCount(asObject(asObject(trajectory.final_metrics).extra).reasoning_output_tokens);
    if (reasoning !== null) scores[TOKENS_REASONING] = (scores[TOKENS_REASONING] ?? 0) + reasoning;
  }
  if (turns.length === 0) return { scores };
  const answered = turns.findIndex(({ role }) => role === 'assistant');
  const opening = turns.splice(0, answered < 0 ? turns.length : answered);
  const input = opening.length > 0 ? (opening as Sample['input']) : undefined;
  return { input, ...replyOf(turns), scores: { ...scores, ...turnCounts(turns) } };
}
