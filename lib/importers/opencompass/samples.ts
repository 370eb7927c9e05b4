import type { Sample } from '@/lib/domain/records';
import type { JsonCollection } from '../parsing/json-stream';
import type { Notes } from '../recording/notes';
import { contentText } from '../recording/parts';
import { splitThinking } from '../recording/thinking';
import { extractedIn, readDetails, referenceIn, type Verdict } from './details';
import type { DatasetPlan } from './plan';
import { filesInOrder, promptOf, readPredictions, type Texts, textsOf } from './predictions';

/** A results file's verdicts, laid out as the predictions are: every item's first attempt, then every second. */
export interface Scoring {
  details: JsonCollection;
  verdicts: Map<number, Verdict>;
  /** The details' entries. */
  entries: number;
  items: number;
  /** The column that holds each metric's per-sample score, by metric id. */
  columns: [id: string, column: string][];
  /** The metric that a judge's reply explains. */
  explained: string;
}

export interface SampleCount {
  items: number;
  /** Every predictions file is there, finished and read. */
  whole: boolean;
}

function flagOf({ output }: Texts, verdict: Verdict | undefined): string | null {
  if (output === '') return 'empty output';
  if (verdict?.parsed === false) return 'judge reply not parsed';
  return verdict?.extracted === '' || verdict?.extracted === null ? 'no answer extracted' : null;
}

function sampleOf(item: string, repeat: number, texts: Texts, verdict?: Verdict, scoring?: Scoring): Sample {
  const { input, output, tags, usage } = texts;
  const expected = verdict?.reference ?? texts.expected;
  // Details write a label as text, where the prediction has its number.
  const answer = typeof output === 'number' && typeof expected === 'string' ? String(output) : output;
  const sample: Sample = { item, repeat, input, expected, ...splitThinking(answer), tags, scores: { ...usage } };
  for (const [id, column] of scoring?.columns ?? []) sample.scores[id] = verdict?.columns.get(column) ?? null;
  const extracted = verdict?.extracted === answer ? '' : contentText(verdict?.extracted);
  const flag = flagOf(texts, verdict);
  if (extracted) sample.tags = { ...sample.tags, extracted };
  if (verdict?.reply && scoring) sample.explanations = { [scoring.explained]: verdict.reply };
  if (flag) sample.tags = { ...sample.tags, flag };
  return sample;
}

/** Joins predictions and verdicts by position. `count` is filled in as they are read. */
export async function* readSamples(
  plan: DatasetPlan,
  scoring: Scoring | undefined,
  repeats: number,
  count: SampleCount,
  notes: Notes,
): AsyncGenerator<Sample[]> {
  const files = filesInOrder(plan.predictions);
  const done = new Set<number>();
  let items = scoring?.items ?? Infinity;
  let firstPrompt: string | undefined;

  function placed(position: number, texts: Texts): Sample {
    if (!scoring && repeats > 1 && items === Infinity) {
      // The dataset's size is stated nowhere, but its copies follow one another.
      const prompt = JSON.stringify(texts.input);
      if (position > 0 && prompt !== undefined && prompt === firstPrompt) items = position;
      if (position === 0) firstPrompt = prompt;
    }
    done.add(position);
    const repeat = repeats > 1 ? Math.floor(position / items) : 0;
    if (repeat === 0) count.items += 1;
    const item = String(repeat === 0 ? position : position % items);
    return sampleOf(item, repeat, texts, scoring?.verdicts.get(position), scoring);
  }

  count.whole = files.length > 0;
  let offset = 0;
  for (const [place, { file, shard, unfinished }] of files.entries()) {
    if (shard !== null && shard !== place) count.whole = false;
    // Past a gap, a row's place in the dataset is unknown.
    const adrift = !count.whole;
    if (adrift && scoring) break;
    const seen = new Set<number>();
    let ended = false;
    const batches = async function* () {
      yield* readPredictions(file, notes);
      ended = true;
    };
    for await (const rows of notes.whileReadable(batches())) {
      const fresh = rows.filter(
        ({ index }) => !seen.has(index) && !done.has(adrift ? -1 : offset + index) && seen.add(index),
      );
      if (adrift) count.items += fresh.length;
      yield fresh.map(({ index, row }) =>
        adrift ? sampleOf(`shard ${shard}, ${index}`, 0, textsOf(row)) : placed(offset + index, textsOf(row)),
      );
    }
    offset += seen.size;
    if (unfinished || !ended) count.whole = false;
  }

  if (!scoring || [...scoring.verdicts.keys()].every((position) => done.has(position))) return;
  for await (const details of notes.whileReadable(readDetails(scoring.details))) {
    yield details.flatMap(({ index, repeat, fields }) => {
      const position = repeat * scoring.entries + index;
      if (done.has(position)) return [];
      // A judge's details hold its own prompt and reply, not the model's.
      const judged = scoring.verdicts.get(position)?.reply !== undefined;
      return placed(position, {
        input: promptOf(fields.prompt),
        expected: referenceIn(fields) ?? fields.gold,
        output: typeof fields.origin_prediction === 'string' || judged ? fields.origin_prediction : extractedIn(fields),
      });
    });
  }
}
