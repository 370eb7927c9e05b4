import type { Json, Sample, Turn } from '@/lib/domain/records';
import { replyOf, toTurns, turnCounts, turnsOrText } from '../recording/turns';

/** A cell's chat messages, which a CSV file holds as JSON. */
export function turnsIn(cell: Json | undefined): Turn[] | null {
  const turns = typeof cell === 'string' ? turnsOrText(cell) : toTurns(cell);
  return Array.isArray(turns) ? turns : null;
}

/** Messages of plain text are kept as they are written. Tool calls and reasoning become typed parts. */
export function addText(sample: Sample, field: 'input' | 'expected' | 'output', cell: Json): void {
  const mayBeMessages = field !== 'expected' && (typeof cell === 'string' ? cell[0] === '[' : Array.isArray(cell));
  const turns = mayBeMessages ? turnsIn(cell) : null;
  if (turns?.some(({ content }) => typeof content !== 'string'))
    Object.assign(sample, field === 'input' ? { input: turns } : replyOf(turns));
  // An answer of 4 is the same answer in a CSV file, where it can only be text.
  else sample[field] = typeof cell === 'object' ? cell : String(cell);
}

/** A whole conversation gives the input and the output, where the row has no column for them. */
export function addConversation(sample: Sample, conversation: Turn[]): void {
  const firstReply = conversation.findIndex(({ role }) => role === 'assistant');
  const opening = firstReply === -1 ? conversation : conversation.slice(0, firstReply);
  const rest = conversation.slice(opening.length);
  const { output, turns } = replyOf(rest);
  if (opening.length > 0) sample.input ??= opening;
  sample.output ??= output;
  sample.turns = turns ?? (sample.output === output ? undefined : rest);
  sample.scores = { ...turnCounts(rest), ...sample.scores };
}
