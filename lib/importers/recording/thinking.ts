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
  const output = reply.slice(end + CLOSING_TAG.length).trim();
  if (thought === '') return { output };
  const content: Part[] = [{ type: 'reasoning', text: thought }];
  if (output !== '') content.push({ type: 'text', text: output });
  return { output, turns: [{ role: 'assistant', content }] };
}
