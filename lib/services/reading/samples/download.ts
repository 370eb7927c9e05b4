import type { Reader } from '@/db/executor';
import { markWord, SHEET_COLUMNS } from '@/lib/domain/review';
import { CSV_BOM, csvCell, csvRows } from '@/lib/view/csv';
import { listedMarks, type ReviewedSample, reviewedSamples } from '../reviews/marks';
import type { OpenTask } from '../task/open-task';
import type { PlacedSample } from '../texts/read';
import { matchingSamples } from './matching';
import { type FullSample, fullSample } from './page';
import type { SampleFilter } from './query';
import { type JudgedRun, judgedRuns, needOf, outcomeOfSample, selectionNotes } from './selection';

export const DOWNLOAD_FORMATS = ['csv', 'jsonl', 'json'] as const;
export type DownloadFormat = (typeof DOWNLOAD_FORMATS)[number];

export interface SampleDownload {
  /** The task is still running, so more may follow. Every row says so too. */
  partial: boolean;
  /** Nothing says which scores fail, so no sample is listed for its score. */
  unjudged: boolean;
  notes: string[];
  text: AsyncIterable<string>;
}

/** Matching samples of one run, and its reviews by position. */
interface Batch {
  judged: JudgedRun;
  placed: PlacedSample[];
  reviewed: Map<number, ReviewedSample>;
}

const COLUMNS = [
  'dataset',
  'subset',
  'item',
  'repeat',
  'outcome',
  'metric',
  'input',
  'expected',
  'output',
  'error',
] as const;

/** More tags than this, or more metrics that most samples lack, go in one column as JSON: the cells would be nearly all empty. */
const MOST_COLUMNS = 500;
const LEAST_FILLED = 1 / 20;

function areSparse(runs: JudgedRun[], metrics: number): boolean {
  let [scores, cells] = [0, 0];
  for (const { open } of runs) {
    cells += (open.run.samples - open.errored_samples) * metrics;
    for (const { detail } of open.metrics.values()) scores += detail.scored;
  }
  return metrics > MOST_COLUMNS && scores < LEAST_FILLED * cells;
}

/** As JSON, after the scores and tags. A metric keeps its plain name, even if that is `turns`. */
const LAST_COLUMNS = ['turns', 'explanations'] as const;

/** A line for each mark, to be read beside the sample. */
function marksCell(reviewed: ReviewedSample | undefined, metric: string | null): string | undefined {
  const { reviews, disputed } = listedMarks(reviewed);
  const lines = reviews?.map(
    (mark) =>
      `${mark.author}: ${markWord(mark)}${mark.metric === metric ? '' : ` on ${mark.metric}`}${mark.note ? `. ${mark.note}` : ''}`,
  );
  return lines && [...(disputed ? ['Disputed.'] : []), ...lines].join('\n');
}

async function* asCsv(batches: AsyncIterable<Batch>, runs: JudgedRun[], id: string, partial: boolean) {
  const metrics = [...new Set(runs.flatMap(({ open }) => [...open.metrics.keys()]))];
  const tags = [...new Set(runs.flatMap(({ open }) => open.tags))];
  const gathered: ('scores' | 'tags' | (typeof LAST_COLUMNS)[number])[] = [...LAST_COLUMNS];
  if (tags.length > MOST_COLUMNS) {
    gathered.unshift('tags');
    tags.length = 0;
  }
  if (areSparse(runs, metrics.length)) {
    gathered.unshift('scores');
    metrics.length = 0;
  }
  const header = new Set<string>([...COLUMNS, ...(partial ? ['partial'] : [])]);
  for (const metric of metrics) header.add(header.has(metric) ? `scores.${metric}` : metric);
  for (const tag of tags) header.add(header.has(tag) ? `tags.${tag}` : tag);
  for (const column of [...gathered, 'report_id', 'reviews', ...SHEET_COLUMNS])
    header.add(header.has(column) ? `sample.${column}` : column);
  yield CSV_BOM + csvRows([[...header]]);
  const reportId = csvCell(id);
  const blanks = ','.repeat(SHEET_COLUMNS.length);
  for await (const { judged, placed, reviewed } of batches) {
    const metric = judged.metric?.reading.id ?? null;
    const [datasetCell, metricCell] = [judged.open.run.dataset, metric].map(csvCell);
    let text = '';
    // Cell by cell, in the header's order: lists of cells would take as long again to make.
    for (const { position, sample } of placed) {
      text += `${datasetCell},${csvCell(sample.subset)},${csvCell(sample.item)},${sample.repeat}`;
      text += `,${outcomeOfSample(judged, sample)},${metricCell},${csvCell(sample.input)},${csvCell(sample.expected)}`;
      text += `,${csvCell(sample.output)},${csvCell(sample.error)}${partial ? ',true' : ''}`;
      for (const name of metrics) text += `,${csvCell(sample.scores[name])}`;
      for (const tag of tags) text += `,${Object.hasOwn(sample.tags, tag) ? csvCell(sample.tags[tag]) : ''}`;
      for (const column of gathered)
        text += Object.keys(sample[column]).length > 0 ? `,${csvCell(sample[column])}` : ',';
      text += `,${reportId},${csvCell(marksCell(reviewed.get(position), metric))}${blanks}\r\n`;
    }
    yield text;
  }
}

async function* inFull(batches: AsyncIterable<Batch>): AsyncGenerator<FullSample[]> {
  for await (const { judged, placed, reviewed } of batches)
    yield placed.map((one) => Object.assign(fullSample(judged, one), listedMarks(reviewed.get(one.position))));
}

async function* asJsonLines(batches: AsyncIterable<FullSample[]>, partial: boolean) {
  for await (const batch of batches)
    yield batch.map((sample) => `${JSON.stringify(partial ? { ...sample, partial } : sample)}\n`).join('');
}

async function* asJson(batches: AsyncIterable<FullSample[]>, heading: object) {
  yield `${JSON.stringify(heading).slice(0, -1)},"failures":[`;
  let separator = '';
  for await (const batch of batches) {
    yield separator + JSON.stringify(batch).slice(1, -1);
    separator = ',';
  }
  yield ']}\n';
}

/** Every matching sample, by default the failed and errored ones, in constant memory. A bad filter throws before any text. */
export function downloadSamples(
  db: Reader,
  task: OpenTask,
  filter: SampleFilter,
  format: DownloadFormat,
): SampleDownload {
  const runs = judgedRuns(task, filter);
  const partial = task.task.status === 'running';
  const notes = [...(partial ? ['The task is still running, so this list is partial.'] : []), ...selectionNotes(runs)];
  async function* batches() {
    for (const judged of runs) {
      const reviewed = await reviewedSamples(db, judged.open);
      for await (const placed of matchingSamples(db, judged, filter, filter.show ?? 'failures'))
        yield { judged, placed, reviewed };
    }
  }
  const writers = {
    csv: () => asCsv(batches(), runs, task.task.id, partial),
    jsonl: () => asJsonLines(inFull(batches()), partial),
    json: () => asJson(inFull(batches()), { report_id: task.task.id, partial, notes }),
  };
  const unjudged = runs.some(needOf) && runs.every(({ rule }) => rule === null);
  return { partial, unjudged, notes, text: writers[format]() };
}
