/** Instance-level rows. A row holds one score, so a sample with several metrics has several rows. */
import { Problem } from '@/lib/domain/errors';
import { LATENCY, TOOL_CALLS, TURNS } from '@/lib/domain/metric-id';
import type { Json, JsonObject, MetricInfo, Sample } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asCount, asNumber, asObject, asScore, asText, isObject, oneOrAll } from '../parsing/json';
import { readJsonLines } from '../parsing/lines';
import { describedMetric } from '../recording/metrics';
import { oneLine, tagsOf } from '../recording/names';
import { choiceKey } from '../recording/question';
import { entryOf } from '../recording/tally';
import { reasonedReply, splitThinking } from '../recording/thinking';
import { replyOf, stopReasonTag, toTurn } from '../recording/turns';
import { tokenScores } from '../recording/usage';
import type { Result } from './results';

export const ROW_SCORE: MetricInfo = {
  ...describedMetric('every-eval-ever', 'sample_score', undefined),
  description: "A sample's score, where the file does not say which of its dataset's metrics that is.",
};
const SPREAD = /^(?:std|var|(?:bootstrap_)?stderr)$/;

/** One dataset's results under one set of settings. */
export interface Placed {
  task: string;
  results: Result[];
}

export interface RowCounts {
  rows: number;
  unplaced: number;
  hasRowScores: boolean;
}

interface Target {
  placed: Placed;
  metric: string;
  /** How often each item has been seen with this metric. */
  seen: Map<string, number>;
}

function targetOf(row: JsonObject, all: Placed[]): Omit<Target, 'seen'> | null {
  const name = asText(row.evaluation_name) ?? '';
  const tests: ((result: Result) => boolean)[] = [
    ({ id }) => id !== null && id === row.evaluation_result_id,
    (result) => result.name === name,
    ({ aliases }) => aliases.includes(name),
    () => all.length === 1,
  ];
  const matches = tests.find((test) => all.some(({ results }) => results.some(test)));
  const [placed, other] = all.filter(({ results }) => matches && results.some(matches));
  if (!placed || other) return null;
  const [only, second] = placed.results.filter((result) => matches!(result) && !SPREAD.test(result.metric.name));
  const isOwn = only && !second && (matches === tests[0] || !row.evaluation_result_id || only.id === null);
  return { placed, metric: isOwn ? only.metric.id : ROW_SCORE.id };
}

const listOf = (value: Json | undefined) =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

function answerOf(row: JsonObject): Pick<Sample, 'output' | 'turns'> {
  const messages = asArray(row.messages ?? row.interactions).map(asObject);
  const start = messages.findIndex(({ role }) => role === 'assistant');
  if (start >= 0) {
    const turns = messages
      .slice(start)
      .map(({ reasoning_trace = null, tool_call_id, ...message }) =>
        toTurn({ ...message, reasoning: reasoning_trace, tool_call_id: listOf(tool_call_id)[0] ?? null }),
      );
    return replyOf(turns);
  }
  const { raw, reasoning_trace } = asObject(row.output);
  const [reply, thought] = [oneOrAll(listOf(raw)), asText(listOf(reasoning_trace)[0])];
  return thought && typeof reply === 'string' ? reasonedReply(thought, reply) : splitThinking(reply);
}

function usageOf(row: JsonObject): Sample['scores'] {
  const [usage, evaluation] = [asObject(row.token_usage), asObject(row.evaluation)];
  const [input, output] = [asCount(usage.input_tokens), asCount(usage.output_tokens)];
  const scores =
    input === null || output === null
      ? {}
      : tokenScores({
          input,
          output,
          total: asCount(usage.total_tokens),
          reasoning: asCount(usage.reasoning_tokens),
          cached: (asCount(usage.input_tokens_cache_read) ?? 0) + (asCount(usage.input_tokens_cache_write) ?? 0),
        });
  const latency = asNumber(asObject(row.performance).latency_ms);
  if (latency !== null) scores[LATENCY] = latency;
  if (row.interaction_type === 'single_turn') return scores;
  const replies = asArray(row.messages ?? row.interactions).filter((message) => asObject(message).role === 'assistant');
  return { ...scores, [TURNS]: replies.length || null, [TOOL_CALLS]: asCount(evaluation.tool_calls_count) };
}

/** An epoch is a repeat, and groups no items. */
const metadataTags = ({ epoch: _, stop_reason, ...rest }: JsonObject) =>
  tagsOf({ ...rest, ...stopReasonTag(stop_reason) });

function sampleOf(row: JsonObject, item: string, repeat: number, scores: Sample['scores']): Sample {
  const { raw, formatted, reference, choices } = asObject(row.input);
  const extracted = asText(asObject(asArray(row.answer_attribution).at(-1)).extracted_value);
  const answer = answerOf(row);
  const tags = row.metadata ? metadataTags(asObject(row.metadata)) : {};
  if (extracted && extracted !== answer.output) tags.extracted = oneLine(extracted);
  return {
    item,
    repeat,
    question: asText(raw) ? choiceKey(raw!, asArray(choices)) : undefined,
    input: asText(formatted) ?? raw,
    expected: oneOrAll(listOf(reference)),
    output: answer.output,
    turns: answer.turns,
    error: asText(row.error) ?? undefined,
    scores: Object.assign(usageOf(row), scores),
    tags,
  };
}

async function* placedRows(file: InputFile, all: Placed[], counts: RowCounts) {
  const byNames = new Map<string, Target | null>();
  const seen = new Map<string, Target['seen']>();
  Object.assign(counts, { rows: 0, unplaced: 0 });
  for await (const lines of readJsonLines(file)) {
    yield lines.flatMap(({ value: row, line }) => {
      const item = asText(asObject(row).sample_id);
      if (!isObject(row) || item === null)
        throw new Problem('invalid', `${file.name}, line ${line}: it has no sample_id`);
      const target = entryOf(byNames, `${row.evaluation_result_id}\0${row.evaluation_name}`, () => {
        const found = targetOf(row, all);
        // A row for a result that the file does not list, such as a count of tokens, is no further attempt.
        if (!found || (row.evaluation_result_id && found.metric === ROW_SCORE.id)) return null;
        return { ...found, seen: entryOf(seen, `${all.indexOf(found.placed)} ${found.metric}`, () => new Map()) };
      });
      counts.rows += 1;
      if (!target) {
        counts.unplaced += 1;
        return [];
      }
      counts.hasRowScores ||= target.metric === ROW_SCORE.id;
      const repeat = target.seen.get(item) ?? 0;
      target.seen.set(item, repeat + 1);
      const { score, is_correct } = asObject(row.evaluation);
      return { row, item, repeat, placed: target.placed, scores: { [target.metric]: asScore(score ?? is_correct) } };
    });
  }
}

export async function* readSamples(
  file: InputFile,
  all: Placed[],
  counts: RowCounts,
): AsyncGenerator<{ placed: Placed; sample: Sample }[]> {
  // The rows of one sample need not be neighbours, so a first pass gathers its scores.
  const gathered = new Map<Placed, Map<string, Sample['scores']>>(
    all.filter(({ results }) => results.length > 1).map((placed) => [placed, new Map()]),
  );
  if (gathered.size > 0) {
    for await (const rows of placedRows(file, all, counts)) {
      for (const { placed, item, repeat, scores } of rows) {
        const own = gathered.get(placed);
        own?.set(`${repeat} ${item}`, { ...own.get(`${repeat} ${item}`), ...scores });
      }
    }
  }
  for await (const rows of placedRows(file, all, counts)) {
    yield rows.flatMap(({ row, placed, item, repeat, scores }) => {
      const own = gathered.get(placed);
      const whole = own ? own.get(`${repeat} ${item}`) : scores;
      own?.delete(`${repeat} ${item}`);
      return whole ? { placed, sample: sampleOf(row, item, repeat, whole) } : [];
    });
  }
}
