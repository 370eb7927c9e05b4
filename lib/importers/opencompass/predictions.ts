import { TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Sample, Turn } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asCount, asNumber, asObject, asText, isObject } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { readJsonLines } from '../parsing/lines';
import type { Notes } from '../recording/notes';
import { contentText } from '../recording/parts';
import { sumOf } from '../recording/tally';
import { stopReasonTag } from '../recording/turns';
import type { PredictionsFile } from './plan';

const ROLES = new Map(Object.entries({ HUMAN: 'user', BOT: 'assistant', SYSTEM: 'system' }));

export interface Prediction {
  /** From 0 in each shard. */
  index: number;
  row: JsonObject;
}

/** A finished file wins over its temporary one, and a file of the whole dataset over shards. */
export function filesInOrder(files: PredictionsFile[]): PredictionsFile[] {
  const byShard = new Map<number | null, PredictionsFile>();
  for (const file of files) if (byShard.get(file.shard)?.unfinished !== false) byShard.set(file.shard, file);
  const whole = byShard.get(null);
  if (whole && (!whole.unfinished || byShard.size === 1)) return [whole];
  byShard.delete(null);
  return [...byShard.values()].sort((a, b) => a.shard! - b.shard!);
}

async function* rowsOf(file: InputFile, notes: Notes): AsyncGenerator<{ key: Json | undefined; value: Json }[]> {
  if (file.path.endsWith('.jsonl')) {
    for await (const lines of readJsonLines(file, {
      onTornLine: () => {},
      onDamagedLine: notes.damagedLinesOf(file.name),
    })) {
      yield lines.map(({ value }) => ({ key: asObject(value).idx, value }));
    }
  } else {
    for (const collection of (await openJson(file, [[]])).collections) yield* collection.entries();
  }
}

export async function* readPredictions(file: InputFile, notes: Notes): AsyncGenerator<Prediction[]> {
  for await (const rows of rowsOf(file, notes)) {
    yield rows.flatMap(({ key, value }) => {
      const index = asCount(key);
      return index !== null && isObject(value) ? { index, row: value } : [];
    });
  }
}

function turnOf(message: Json): Turn {
  if (!isObject(message)) return { role: 'user', content: contentText(message) };
  const role = asText(message.role) ?? 'user';
  return { role: ROLES.get(role) ?? role, content: contentText(message.prompt ?? message.content) };
}

export function promptOf(prompt: Json | undefined): Json | undefined {
  if (!Array.isArray(prompt)) return prompt;
  // A conversation of several rounds lists each round's prompt, and the last holds those before it.
  const messages = Array.isArray(prompt.at(-1)) ? (prompt.at(-1) as Json[]) : prompt;
  return messages.some((message) => isObject(message) && 'role' in message) ? messages.map(turnOf) : prompt;
}

export type Texts = Pick<Sample, 'input' | 'expected' | 'output' | 'tags'> & { usage?: Sample['scores'] };

/** Written under `--dump-res-length`, with a length for each round of a conversation, or by a rollout. */
function usageOf(row: JsonObject, rollout: JsonObject): Sample['scores'] {
  const total = (lengths: Json | undefined) => sumOf([lengths ?? null].flat().map(asNumber));
  const [input, output] = [total(row.all_input_length), total(row.res_length ?? (rollout.num_tokens || null))];
  return { ...(input !== null && { [TOKENS_IN]: input }), ...(output !== null && { [TOKENS_OUT]: output }) };
}

/** A prediction as a sample's texts. A perplexity run has a row of figures for each answer that it weighed. */
export function textsOf(row: JsonObject): Texts {
  const labels = Object.keys(row).filter((key) => key.startsWith('label: '));
  const first = asObject(row[labels[0] ?? '']);
  const perplexities = labels.flatMap((key) => {
    const perplexity = asNumber(asObject(row[key]).PPL);
    return perplexity === null ? [] : `${key.slice('label: '.length)}: ${perplexity.toPrecision(4)}`;
  });
  const { rollout, prediction } = asObject(row.prediction);
  return {
    input: promptOf(row.origin_prompt ?? first['testing input'] ?? first.prompt),
    expected: row.gold,
    output: rollout ? prediction : row.prediction,
    tags:
      perplexities.length > 0
        ? { perplexities: perplexities.join(', ') }
        : rollout
          ? stopReasonTag(asObject(rollout).finish_reason)
          : undefined,
    usage: usageOf(row, asObject(rollout)),
  };
}
