/** The rows of a details file. 0.11 nests them under `doc`, `model_response` and `metric`; earlier ones are flat. */
import { Problem } from '@/lib/domain/errors';
import { TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asNumber, asObject, asScore, asText, member, oneOrAll } from '../parsing/json';
import { readAssignments } from '../parsing/python-literal';
import { questionKey } from '../recording/settings';
import { reasonedReply, splitThinking } from '../recording/thinking';
import { toTurns } from '../recording/turns';
import type { Task } from './tasks';

const FLAT_TEXTS = ['example', 'instruction', 'full_prompt'];
const FLAT_VALUES = 'predictions gold choices gold_index metrics specifics input_tokens cont_tokens'.split(' ');
const NESTED = ['doc', 'model_response', 'metric'];
const HUB_DATASET = /^[\w-][\w.-]*\/[\w.-]+$/;

/** A flat row in the nested shape. Early releases saved every value as Python prints it. */
function nested(row: JsonObject, fileName: string): JsonObject {
  const value = (name: string) =>
    typeof row[name] === 'string' ? readAssignments(`value = ${row[name]}`, ['value'], fileName).value : row[name];
  const predictions = asArray(value('predictions'));
  const text = predictions.flat(2).filter((part) => typeof part === 'string');
  const choices = asArray(value('choices'));
  const golds = asArray(value('gold'));
  return {
    doc: {
      query: row.example ?? null,
      instruction: row.instruction ?? null,
      specific: value('specifics') ?? null,
      ...(choices.length > 0
        ? { choices, gold_index: value('gold_index') ?? null }
        : { choices: golds, gold_index: [...golds.keys()] }),
    },
    model_response: {
      input: row.full_prompt ?? null,
      text,
      logprobs: text.length > 0 ? [] : predictions.map((choice) => [choice].flat()[0] ?? null),
      input_tokens: value('input_tokens') ?? null,
      output_tokens: value('cont_tokens') ?? null,
    },
    metric: value('metrics') ?? null,
  };
}

/** Token ids may be listed by request and by reply. A backend that has none writes nothing, or -1. */
function tokenCount(ids: Json | undefined): number {
  if (!Array.isArray(ids)) return 0;
  return Array.isArray(ids[0])
    ? ids.reduce((sum: number, part) => sum + tokenCount(part), 0)
    : ids[0] === -1
      ? 0
      : ids.length;
}

function answerOf(doc: JsonObject, response: JsonObject): Pick<Sample, 'output' | 'turns'> {
  const replies = asArray(response.text);
  if (replies.length > 1) return { output: replies };
  if (replies.length === 1) {
    const thought = asText(asArray(response.reasonings)[0]);
    return thought ? reasonedReply(thought, asText(replies[0]) ?? '') : splitThinking(replies[0]);
  }
  // The likelihoods of the choices without the question may follow their own.
  const choices = asArray(doc.choices);
  const likelihoods = asArray(response.logprobs).slice(0, choices.length);
  const numbers = likelihoods.map((value) => asNumber(value) ?? -Infinity);
  return numbers.length > 1 ? { output: choices[numbers.indexOf(Math.max(...numbers))] } : {};
}

function sampleOf(row: JsonObject, item: string, task: Task, isRowNumber: boolean): Sample {
  const [doc, response] = [asObject(row.doc), asObject(row.model_response)];
  const golds = [doc.gold_index].flat().flatMap((at) => asArray(doc.choices)[asNumber(at) ?? -1] ?? []);
  const input = toTurns(response.input) ?? asText(response.input) ?? doc.query;
  const sample: Sample = { item, input, expected: oneOrAll(golds), ...answerOf(doc, response), scores: {} };
  // The query has been through the task's prompt, so it tells the question only where nothing better does.
  if (!isRowNumber && typeof doc.query === 'string')
    sample.question = questionKey(doc.query.replace(asText(doc.instruction) ?? '', '').trim());
  for (const { metric } of task.scores) {
    const score = member(row.metric, metric.name);
    if (score === null || asScore(score) !== null) sample.scores[metric.id] = asScore(score);
    if (metric.kind !== 'llm_judge') continue;
    const verdict = member(row.metric, metric.name.replace('judge_score', 'judgement'));
    const text = [verdict ?? member(row.metric, 'judgement')].flat().filter((part) => typeof part === 'string');
    if (text.length > 0) sample.explanations = { ...sample.explanations, [metric.id]: text.join('\n\n') };
  }
  if (asArray(response.text).length > 0) {
    const [sent, generated] = [tokenCount(response.input_tokens), tokenCount(response.output_tokens)];
    if (sent > 0) sample.scores[TOKENS_IN] = sent;
    if (generated > 0) sample.scores[TOKENS_OUT] = generated;
  }
  const extracted = asArray(asObject(doc.specific).extracted_predictions)[0];
  if (asText(extracted)) sample.tags = { extracted: String(extracted) };
  return sample;
}

/** `seeds` is the number of times that each document was asked, with other examples. */
export async function* readDetails(file: InputFile, task: Task, seeds: number): AsyncGenerator<Sample[]> {
  const { openParquet } = await import('../parsing/parquet');
  const parquet = await openParquet(file);
  const isNested = NESTED.every((name) => parquet.columns.includes(name));
  if (!isNested && !parquet.columns.includes('metrics'))
    throw new Problem('invalid', `${file.name}: it has no column of metrics, so it is not lighteval's details`);
  const isFromHub = HUB_DATASET.test(asText(task.config.hf_repo) ?? '');
  const perSeed = !isNested && parquet.rowCount % seeds === 0 ? parquet.rowCount / seeds : Infinity;
  const seen = new Map<string, number>();
  let at = 0;
  for await (const rows of parquet.batches(isNested ? NESTED : [...FLAT_TEXTS, ...FLAT_VALUES])) {
    yield rows.map((given) => {
      const row = isNested ? given : nested(given, file.name);
      const place = at++;
      const id = asText(asObject(row.doc).id);
      if (id === null)
        return { ...sampleOf(row, `shuffled-${place % perSeed}`, task, false), repeat: Math.floor(place / perSeed) };
      // Each split numbers its rows from 0.
      const times = (seen.get(id) ?? 0) + 1;
      seen.set(id, times);
      const isRowNumber = isFromHub && asArray(task.config.evaluation_splits).length === 1;
      return sampleOf(row, times > 1 ? `${id} (${times})` : id, task, isRowNumber);
    });
  }
}
