import type { Json, Part, Turn } from '@/lib/domain/records';

type Spent = Pick<Turn, 'tokens_in' | 'tokens_out' | 'duration_ms'>;

/** A text or an error, with how long it took where it is what a tool gave back. */
export interface Passage {
  type: Exclude<Part['type'], 'tool_call'>;
  text: string;
  name?: string;
  duration_ms?: number;
}

export interface Call {
  type: 'tool_call';
  name: string;
  id?: string;
  arguments?: Json;
  results: Passage[];
}

export interface Step extends Spent {
  role: string;
  entries: (Passage | Call)[];
}

/** The turns as steps, each result under the call that it answers. A result that answers none is a step of its own. */
export function stepsOf(turns: readonly Turn[]): Step[] {
  const steps: Step[] = [];
  let calls: Call[] = [];
  for (const { content, ...turn } of turns) {
    const parts: Part[] = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    const entries: Step['entries'] = [];
    const isReply = turn.role === 'tool' || parts.some(({ type }) => type === 'tool_result');
    let answered: Call | undefined;
    for (const part of parts) {
      if (part.type === 'tool_call') {
        const call = { ...part, results: [] };
        calls.push(call);
        entries.push(call);
        continue;
      }
      const isResult = part.type === 'tool_result' || (turn.role === 'tool' && !answered);
      if (isResult) {
        const id = 'id' in part ? part.id : undefined;
        answered = calls.find((call) => id === undefined || call.id === id);
        calls = calls.filter((call) => call !== answered);
      }
      const isOfCall = isResult || (isReply && part.type === 'error');
      if (answered && isOfCall)
        answered.results.push({ ...part, duration_ms: isResult ? turn.duration_ms : undefined });
      else entries.push(part);
    }
    if (entries.length > 0 || parts.length === 0) steps.push({ ...turn, entries });
  }
  return steps;
}

export const isFault = (entry: Passage | Call): boolean =>
  entry.type === 'error' || (entry.type === 'tool_call' && entry.results.some(isFault));

/** Null where no turn says. */
export function spentOn(turns: readonly Turn[], what: keyof Spent): number | null {
  const amounts = turns.flatMap((turn) => turn[what] ?? []);
  return amounts.length > 0 ? amounts.reduce((sum, amount) => sum + amount) : null;
}
