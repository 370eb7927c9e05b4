import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { COST } from '@/lib/domain/metric-id';
import { OUTCOMES } from '@/lib/domain/outcome';
import type { Json } from '@/lib/domain/records';
import { ESTIMATE_WORDS } from '@/lib/view/score-text';
import { keptByReview, type ReviewProgress, reviewProgressSchema } from '../reviews/filter';
import { listedMarks, listedMarksSchema, type ReviewedSample, reviewedSamples } from '../reviews/marks';
import { failureRuleSchema, outcomeCountsSchema, outcomeSchema, storedSampleSchema } from '../schemas';
import type { OpenTask } from '../task/open-task';
import { type PlacedSample, samplesAt } from '../texts/read';
import { estimatesOf } from './estimates';
import { readsText } from './matching';
import { narrowedTo } from './narrowing';
import { type Rows, rowsOf } from './order';
import { PageSearch } from './page-search';
import type { SampleFilter, SamplePageQuery, Shown } from './query';
import {
  countOutcomes,
  isShown,
  type JudgedRun,
  judgedRuns,
  metricNamed,
  noOutcomes,
  type OutcomeCounts,
  outcomeOfSample,
  outcomesByPosition,
  selectionNotes,
  unknown,
} from './selection';
import { withoutSharedOpening } from './shared-opening';

const PREVIEW_CHARACTERS = 200;
/** How far into an input a shared opening is looked for. */
const OPENING_CHARACTERS = 20_000;

export const fullSampleSchema = storedSampleSchema.extend({
  dataset: z.string(),
  position: z.number().describe('With the dataset, this names the sample for good.'),
  outcome: outcomeSchema,
  metric: z
    .string()
    .nullable()
    .describe("The metric that `outcome` is judged on, and the sample's score on it as recorded."),
  score: z.number().nullable(),
  ...listedMarksSchema.shape,
});
export type FullSample = z.infer<typeof fullSampleSchema>;

export const samplePreviewSchema = fullSampleSchema
  .omit({ question: true, turns: true, explanations: true, scores: true, tags: true })
  .extend({
    input: z.string().nullable(),
    expected: z.string().nullable(),
    output: z.string().nullable(),
    sort_score: z.number().nullable().optional().describe('Its score on `sort`.'),
  });
export type SamplePreview = z.infer<typeof samplePreviewSchema>;

export const samplePageSchema = z.object({
  counts: outcomeCountsSchema
    .extend({ all: z.number() })
    .describe('Of the samples that match the filter, whatever is shown.'),
  total: z.number().describe('Those shown, on all pages. With `fold` it counts items.'),
  counted: z
    .boolean()
    .describe(
      'False only if `count` was. `counts`, `total` and `review` are then of the samples that were read so far.',
    ),
  page: z.number(),
  per_page: z.number(),
  samples: z.array(samplePreviewSchema),
  review: reviewProgressSchema,
  judged_on: z
    .array(z.object({ dataset: z.string(), metric: z.string().nullable(), rule: failureRuleSchema.nullable() }))
    .describe("What each dataset's samples are judged on."),
  notes: z.array(z.string()),
});
export type SamplePage = z.infer<typeof samplePageSchema>;

export function fullSample(judged: JudgedRun, { position, sample }: PlacedSample): FullSample {
  const { item, subset, repeat, ...content } = sample;
  const metric = judged.metric?.reading.id ?? null;
  const score = (metric === null ? null : sample.scores[metric]) ?? null;
  const outcome = outcomeOfSample(judged, sample);
  const { dataset } = judged.open.run;
  return { dataset, subset, item, repeat, position, outcome, metric, score, ...content };
}

/** Of a conversation this is the last turn, as the earlier ones are mostly the same for every item. */
export function textOf(value: Json): string {
  const last = Array.isArray(value) ? value.at(-1) : null;
  const shown = typeof last === 'object' && last !== null && 'content' in last ? last.content : value;
  return typeof shown === 'string' ? shown : JSON.stringify(shown);
}

/** The start of a text. */
export function previewOf(value: Json, characters = PREVIEW_CHARACTERS): string | null {
  if (value === null) return null;
  const text = textOf(value);
  // A mere slice would keep the whole text in memory.
  return text.length > characters ? structuredClone(`${text.slice(0, characters).replace(/\p{Cs}$/u, '')}…`) : text;
}

/** Cuts each input down to the part that tells it from the others of its subset. */
function shortenInputs(samples: SamplePreview[]): void {
  const withInput = samples.filter(({ input }) => input !== null);
  for (const group of groupBy(withInput, ({ dataset, subset }) => `${dataset}\n${subset}`).values()) {
    const inputs = withoutSharedOpening(group.map(({ input }) => input!));
    for (const [at, sample] of group.entries()) sample.input = previewOf(inputs[at]!);
  }
}

function preview(judged: JudgedRun, placed: PlacedSample): SamplePreview {
  const { dataset, subset, item, repeat, position, outcome, metric, score } = fullSample(judged, placed);
  const { input, expected, output, error } = placed.sample;
  return {
    ...{ dataset, subset, item, repeat, position, outcome, metric, score },
    input: previewOf(input, OPENING_CHARACTERS),
    expected: previewOf(expected),
    output: previewOf(output),
    error: previewOf(error),
  };
}

const shownOf = (counts: OutcomeCounts, show: Shown) =>
  OUTCOMES.reduce((sum, outcome) => sum + (isShown(outcome, show) ? counts[outcome] : 0), 0);

async function positionsShown(judged: JudgedRun, show: Shown, from: number, to: number): Promise<number[]> {
  if (show === 'all') return Array.from({ length: to - from }, (_, at) => from + at);
  const shown = Uint8Array.from(OUTCOMES, (outcome) => Number(isShown(outcome, show)));
  const outcomes = await outcomesByPosition(judged);
  const positions: number[] = [];
  for (let position = 0, seen = 0; position < outcomes.length && seen < to; position++) {
    // Without a branch on each outcome, which no processor could predict.
    const hit = shown[outcomes[position]!]!;
    seen += hit;
    if (seen > from && hit) positions.push(position);
  }
  return positions;
}

async function listOf(
  judged: JudgedRun,
  kept: Uint8Array | null,
  query: SamplePageQuery,
): Promise<[OutcomeCounts, Rows]> {
  const { show = 'all', sort, fold } = query;
  if (!kept && !sort && !fold) {
    const counts = await countOutcomes(judged);
    const slice = async (from: number, to: number) => (await positionsShown(judged, show, from, to)).map((at) => [at]);
    return [counts, { count: shownOf(counts, show), slice }];
  }
  const shown = Uint8Array.from(OUTCOMES, (outcome) => Number(isShown(outcome, show)));
  const outcomes = await outcomesByPosition(judged);
  const listed = kept?.slice() ?? new Uint8Array(outcomes.length).fill(1);
  const tally = new Uint32Array(OUTCOMES.length);
  for (let position = 0; position < listed.length; position++) {
    tally[outcomes[position]!]! += listed[position]!;
    listed[position]! &= shown[outcomes[position]!]!;
  }
  const counts = noOutcomes();
  for (const [at, outcome] of OUTCOMES.entries()) counts[outcome] = tally[at]!;
  return [counts, await rowsOf(judged.open, listed, query)];
}

/** Adds how many of the shown samples that `kept` leaves have been reviewed. */
async function addProgress(
  progress: ReviewProgress,
  judged: JudgedRun,
  kept: Uint8Array | null,
  show: Shown,
  reviewed: Map<number, ReviewedSample>,
) {
  const outcomes = show === 'all' || reviewed.size === 0 ? null : await outcomesByPosition(judged);
  for (const { position, marks, disputed } of reviewed.values()) {
    if (marks.length === 0 || kept?.[position] === 0 || (outcomes && !isShown(OUTCOMES[outcomes[position]!]!, show)))
      continue;
    progress.reviewed++;
    if (disputed) progress.disputed++;
  }
}

/** Gathers the previews of a run's samples, and reads those that it has not been given. */
async function previewsOf(db: Reader, judged: JudgedRun, sort?: string) {
  const sortedBy = sort && metricNamed(judged.open, sort)?.reading.id;
  const previews = new Map<number, SamplePreview>();
  const estimated = await estimatesOf(judged.open, [judged.metric?.reading.id, sortedBy]);
  function add(recorded: PlacedSample): void {
    const placed = estimated(recorded);
    const sorted = sortedBy ? { sort_score: placed.sample.scores[sortedBy] ?? null } : {};
    previews.set(placed.position, { ...preview(judged, placed), ...sorted });
  }
  async function at(positions: number[]): Promise<SamplePreview[]> {
    const unread = Uint32Array.from(positions.filter((position) => !previews.has(position))).sort();
    for await (const recorded of samplesAt(db, judged.open.run.key, unread)) add(recorded);
    return positions.map((position) => previews.get(position)!);
  }
  return { add, at };
}

export async function samplePage(db: Reader, task: OpenTask, query: SamplePageQuery): Promise<SamplePage> {
  const { page, per_page, sort, show = 'all' } = query;
  const runs = judgedRuns(task, query);
  if (sort && !runs.some(({ open }) => metricNamed(open, sort)))
    throw unknown(
      'metric',
      sort,
      runs.flatMap(({ open }) => [...open.metrics.keys()]),
      'sort',
    );
  const first = (page - 1) * per_page;
  const counts = noOutcomes();
  const samples: SamplePreview[] = [];
  const review = { samples: 0, reviewed: 0, disputed: 0 };
  const search = new PageSearch(db, query);
  let total = 0;
  for (const judged of runs) {
    const reviewed = await reviewedSamples(db, judged.open);
    const previews = await previewsOf(db, judged, sort);
    const selected = readsText(judged, query)
      ? await search.read(judged, keptByReview(null, judged.open.run.samples, reviewed, query.review), previews.add)
      : await narrowedTo(judged.open, query);
    const [own, rows] = await listOf(
      judged,
      keptByReview(selected, judged.open.run.samples, reviewed, query.review),
      query,
    );
    review.samples += shownOf(query.review ? (await listOf(judged, selected, query))[0] : own, show);
    await addProgress(review, judged, selected, show, reviewed);
    const [from, to] = [Math.max(0, first - total), Math.min(rows.count, first + per_page - total)];
    const positions = from < to ? (await rows.slice(from, to)).flat() : [];
    for (const one of await previews.at(positions))
      samples.push({ ...one, ...listedMarks(reviewed.get(one.position)) });
    for (const outcome of OUTCOMES) counts[outcome] += own[outcome];
    total += rows.count;
    if (!search.counted) break;
  }
  shortenInputs(samples);
  const isSortedByEstimate = sort === COST && query.metric !== COST && runs.some(({ open }) => open.run.cost_estimated);
  return {
    counts: { all: shownOf(counts, 'all'), ...counts },
    ...{ total, counted: search.counted, page, per_page, samples, review },
    judged_on: runs.map(({ open, metric, rule }) => ({
      dataset: open.run.dataset,
      metric: metric?.reading.id ?? null,
      rule,
    })),
    notes: [...selectionNotes(runs), ...(isSortedByEstimate ? [`${COST} is ${ESTIMATE_WORDS}.`] : [])],
  };
}

/** One sample with its full text. Without a dataset it is of the task's first. */
export async function getSample(
  db: Reader,
  task: OpenTask,
  position: number,
  filter: SampleFilter,
): Promise<FullSample> {
  const [judged] = judgedRuns(task, filter);
  if (judged && position >= 0 && position < judged.open.run.samples) {
    const estimated = await estimatesOf(judged.open, [judged.metric?.reading.id]);
    for await (const placed of samplesAt(db, judged.open.run.key, [position]))
      return {
        ...fullSample(judged, estimated(placed)),
        ...listedMarks((await reviewedSamples(db, judged.open, [position])).get(position)),
      };
  }
  throw new Problem('not_found', `Task ${task.task.id} has no sample at position ${position}.`);
}
