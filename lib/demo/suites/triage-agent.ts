import type { Turn } from '@/lib/domain/records';
import { times } from '../numbers';
import { Random } from '../random';

const PROBES = ['recent_deploys', 'error_rate', 'read_logs', 'open_incidents', 'host_status'];

function probe(service: string, step: number, random: Random): Turn[] {
  const [name, id] = [PROBES[step]!, `call-${step + 1}`];
  const lines = times(4, (line) => `${service} ${name} 10:${15 * line + 10} value=${random.integer(0, 400)}`);
  return [
    {
      role: 'assistant',
      content: [
        { type: 'reasoning', text: `The signal alone does not settle it. Check ${name.replace('_', ' ')}.` },
        { type: 'tool_call', name, id, arguments: { service, minutes: 60 } },
      ],
      tokens_in: 700 + 380 * step,
      tokens_out: 30,
      duration_ms: random.integer(300, 900),
    },
    {
      role: 'tool',
      content: [
        random.chance(0.08)
          ? { type: 'error', text: `${name} gave no answer within 5 s.` }
          : { type: 'tool_result', name, id, text: lines.join('\n') },
      ],
      duration_ms: random.integer(40, 5000),
    },
  ];
}

/** The steps of a system that calls tools before it decides. It draws its own numbers, so that no score depends on it. */
export function agentTurns(seed: string, service: string, probes: number, decision: string): Turn[] {
  const random = new Random('agent', seed);
  return [
    ...times(probes, (step) => probe(service, step, random)).flat(),
    { role: 'assistant', content: `Decision: ${decision}.`, tokens_in: 700 + 380 * probes, tokens_out: 45 },
  ];
}
