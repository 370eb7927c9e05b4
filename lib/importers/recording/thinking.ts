import type { Json, Part, Sample } from '@/lib/domain/records';

const CLOSING_TAG = '</think>';

/** A reply whose text holds its reasoning, as the answer and a turn. A chat template often supplies the opening tag. */
export function splitThinking(reply: Json | undefined): Pick<Sample, 'output' | 'turns'> {
  if (typeof reply !== 'string' || !reply.includes(CLOSING_TAG)) return { output: reply };
  const end = reply.lastIndexOf(CLOSING_TAG);
  const thought = reply
    .slice(0, end)
    .replace(/^\s*<think>/, '')
    .trim();
  return reasonedReply(thought, reply.slice(end + CLOSING_TAG.length).trim());
}

/** An answer, with a turn for the reasoning that came before it. */
export function reasonedReply(thought: string, output: string): Pick<Sample, 'output' | 'turns'> {
  if (thought === '') return { output };
  const content: Part[] = [{ type: 'reasoning', text: thought }];
  if (output !== '') content.push({ type: 'text', text: output });
  return { output, turns: [{ role: 'assistant', content }] };
}
