import { checkMetricCount } from '@/lib/domain/limits';
import { TOKENS_REASONING } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { readWholeText } from '../parsing/bytes';
import { asObject, asText, isObject } from '../parsing/json';
import { readJsonLines } from '../parsing/lines';
import type { Notes } from '../recording/notes';
import { stopReasonTag } from '../recording/turns';
import type { RunFolder } from './find';
import type { Scoring } from './scorings';

const OUTPUTS_AT_ONCE = 32;
const SAMPLES_AT_ONCE = 1000;
const DENSE_METRICS = 100;

/** The sum and count of each metric's scores. */
export type Totals = Map<string, { sum: number; count: number }>;

export const isMetric = (key: string) => !key.startsWith('_') && !['item_id', 'resumed', 'error'].includes(key);

async function* rowsOf(file: InputFile | undefined, ended: boolean, notes: Notes): AsyncGenerator<JsonObject[]> {
  if (!file) return;
  const onTornLine = (line: number) => ended && notes.add(`${file.name}, line ${line}: the last line is cut short.`);
  for await (const lines of notes.whileReadable(readJsonLines(file, { onTornLine }))) {
    yield lines
      .map(({ value }) => value)
      .filter((row): row is JsonObject => isObject(row) && asText(row.item_id) !== null);
  }
}

/** By item. A resumed run writes an item's row again, and the later one stands. */
async function readScores({ rows: file, ended }: Scoring, totals: Totals, notes: Notes): Promise<Map<string, Sample>> {
  const samples = new Map<string, Sample>();
  const metrics = new Set<string>();
  // Copying an object that has every key is several times quicker than adding the keys one by one.
  let blank: Sample['scores'] = {};
  for await (const rows of rowsOf(file, ended, notes)) {
    for (const row of rows) {
      // evh's own name stays too, as its goals may weigh it.
      if (row.reasoning_tokens !== undefined) row[TOKENS_REASONING] ??= row.reasoning_tokens;
      const scores = { ...blank };
      for (const key in row) {
        const value = row[key];
        if (typeof value !== 'number' && typeof value !== 'boolean') continue;
        if (!metrics.has(key)) {
          if (!isMetric(key)) continue;
          checkMetricCount(metrics.add(key).size);
          if (metrics.size <= DENSE_METRICS) blank = { ...blank, [key]: null };
        }
        scores[key] = Number(value);
      }
      const item = asText(row.item_id)!;
      samples.set(item, {
        item,
        scores,
        error: asText(row.error ?? asObject(row._meta).error) ?? undefined,
        output: undefined,
        tags: stopReasonTag(asObject(row._meta).finish_reason),
      });
    }
  }
  for (const metric of metrics) totals.set(metric, { sum: 0, count: 0 });
  for (const { scores, error } of samples.values()) {
    for (const metric in error ? {} : scores) {
      const score = scores[metric];
      if (typeof score !== 'number') continue;
      const total = totals.get(metric)!;
      total.sum += score;
      total.count += 1;
    }
  }
  return samples;
}

/** The scores are small, so they wait in memory while the outputs stream past. `totals` is filled in on the way. */
export async function* readSamples(
  folder: RunFolder,
  scoring: Scoring,
  totals: Totals,
  notes: Notes,
): AsyncGenerator<Sample[]> {
  const waiting = await readScores(scoring, totals, notes);
  const done = new Set<string>();
  // A judge may score only some of a run's outputs, and the others are no samples of its task.
  const wanted = (item: string) => !done.has(item) && (waiting.has(item) || scoring.derived === null) && done.add(item);
  const withOutput = (item: string, output: Json | undefined): Sample =>
    Object.assign(waiting.get(item) ?? { item, scores: {} }, { output });
  for await (const rows of rowsOf(folder['outputs.jsonl'], scoring.ended, notes)) {
    yield rows.filter((row) => wanted(asText(row.item_id)!)).map((row) => withOutput(asText(row.item_id)!, row.text));
  }
  const texts = [...folder.outputs].filter(([item]) => wanted(item));
  for (let at = 0; at < texts.length; at += OUTPUTS_AT_ONCE) {
    yield await Promise.all(
      texts.slice(at, at + OUTPUTS_AT_ONCE).map(async ([item, file]) => {
        return withOutput(item, await notes.attempt('An output could not be read', () => readWholeText(file)));
      }),
    );
  }
  const rest = [...waiting.values()].filter(({ item }) => !done.has(item));
  for (let at = 0; at < rest.length; at += SAMPLES_AT_ONCE) yield rest.slice(at, at + SAMPLES_AT_ONCE);
  if (rest.length > 0 && done.size === 0) notes.add("The run's folder holds scores but no output texts.");
}
