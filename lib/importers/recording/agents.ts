/** What the benchmarks of agents have in common. */

import { sum } from 'd3-array';
import type { Framework } from '@/lib/domain/frameworks';
import { frameworkMetric, LATENCY } from '@/lib/domain/metric-id';
import type { Json, Turn } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asNumber, asObject } from '../parsing/json';
import { readTextEnd } from '../parsing/log';
import { fingerprint } from './settings';

export const EPISODE_FILE = /^agent(?:-logs)?\/episode-(\d+)\/(prompt\.txt|response\.(?:json|txt))$/;
const LONGEST_MESSAGE_BYTES = 2 ** 20;
export const TEST_OUTPUT_BYTES = 3000;

/** A run's own name. It is a setting where the files record nothing else that would tell two agents apart. */
export const RUN_LABEL = 'run_label';
export const RUN_LABEL_MEND = `To pool runs that are repeats, add to the definitions: settings: { ignore: [${RUN_LABEL}] }`;

export const agentSystem = (agent: string, model: string | null) => (model ? `${agent} / ${model}` : agent);

/** Names a set of questions, in whatever order they ran: `80 tasks, 3fa2c1`. */
export function selectionOf(members: Iterable<string>, noun: string): string {
  const sorted = [...new Set(members)].sort();
  return `${sorted.length} ${noun}${sorted.length === 1 ? '' : 's'}, ${fingerprint(sorted.join('\n'))}`;
}

export const bytesOf = (folder: Map<string, InputFile>) => sum(folder.values(), (file) => file.size);

export function latencyBetween(start: Json | undefined, end: Json | undefined): Record<string, number> {
  const spent = typeof start === 'string' && typeof end === 'string' ? Date.parse(end) - Date.parse(start) : Number.NaN;
  return spent >= 0 ? { [LATENCY]: spent } : {};
}

/** How often each thing happened, commonest first: `agent_timeout 12, parse_error 1`. */
export class Causes {
  private readonly counts = new Map<string, number>();

  add(cause: string): void {
    this.counts.set(cause, (this.counts.get(cause) ?? 0) + 1);
  }

  /** `sentence` and the counts, or nothing if nothing happened. */
  noted(sentence: string): string[] {
    const sorted = [...this.counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
    return sorted.length === 0 ? [] : [`${sentence}: ${sorted.map(([cause, n]) => `${cause} (${n})`).join(', ')}.`];
  }
}

/** The Terminus agents keep each prompt and reply in a folder of its own. */
export async function episodeTurns(trial: Map<string, InputFile>): Promise<Turn[]> {
  const messages = [...trial].flatMap(([name, file]) => {
    const [, episode, kind] = EPISODE_FILE.exec(name) ?? [];
    return kind ? { file, isReply: kind !== 'prompt.txt', episode: Number(episode) } : [];
  });
  messages.sort((a, b) => a.episode - b.episode || Number(a.isReply) - Number(b.isReply));
  const turns: Turn[] = [];
  for (const { file, isReply } of messages)
    turns.push({ role: isReply ? 'assistant' : 'user', content: await readTextEnd(file, LONGEST_MESSAGE_BYTES) });
  return turns;
}

/** The stated chance that one of k attempts passes, from an object with a member for each k. */
export function passAtK(framework: Framework, stated: Json | undefined, items: number) {
  const values = Object.entries(asObject(stated)).filter(([k, value]) => /^\d+$/.test(k) && typeof value === 'number');
  const metrics = values.map(([k]) => frameworkMetric(framework, `pass@${k}`));
  const caveat = "It is estimated from each task's attempts taken together, so no single attempt has this score.";
  const reported = values.map(([, value], at) => ({
    metric: metrics[at]!.id,
    value: asNumber(value),
    n: items,
    caveat,
  }));
  return { metrics, reported };
}
