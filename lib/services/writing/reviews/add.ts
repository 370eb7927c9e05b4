import { z } from 'zod';
import type { Db, Reader, Writer } from '@/db/executor';
import { addReviews, readRunReviews } from '@/db/queries/reviews';
import { readRuns } from '@/db/queries/runs';
import { readTask } from '@/db/queries/tasks';
import type { ReviewRow, RunRow, TaskRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { redactText } from '@/lib/domain/redact';
import { sampleLocator } from '@/lib/services/reading/samples/locate';
import { requireTask } from '@/lib/services/reading/task/find';
import { contentsAt, followReviews } from '../ingest/follow-reviews';
import { type ReviewLine, refusal } from './lines';
import { runOfLine, withMetricIds } from './metrics';

export const reviewedSchema = z.object({
  report_id: z.string(),
  added: z.number(),
  unchanged: z.number().describe('Lines that said what their author had said already.'),
});
export type Reviewed = z.infer<typeof reviewedSchema>;

type NewReview = Omit<ReviewRow, 'id'>;

/** A subset or repeat may be left out where only one sample has the item. */
async function positionOf(locator: ReturnType<typeof sampleLocator>, line: ReviewLine): Promise<number> {
  const { dataset, subset, repeat } = line;
  const item = String(line.item);
  const exact = await locator.find({ item, subset: subset || null, repeat: repeat ?? 0 });
  if (exact !== undefined) return exact;
  const fitting: number[] = [];
  for (const position of await locator.withItem(item)) {
    const own = await locator.nameAt(position);
    if ((subset || own.subset) === own.subset && (repeat ?? own.repeat) === own.repeat) fitting.push(position);
  }
  if (fitting.length === 1) return fitting[0]!;
  const named = `${JSON.stringify(item)}${subset ? ` in ${subset}` : ''}${repeat ? `, repeat ${repeat}` : ''}`;
  const cause = fitting.length
    ? `has ${fitting.length} samples ${named}. Give the subset and repeat.`
    : `has no sample ${named}.`;
  throw refusal(line, 'item', `${dataset} ${cause}`);
}

/** What a line leaves out stays as its author last had it. Null where it changes nothing. */
function changedBy(line: ReviewLine, last: NewReview | undefined) {
  const judges = line.verdict !== undefined || line.score !== undefined;
  const { verdict = null, score = null } = (judges ? line : last) ?? {};
  const note = line.note === undefined ? (last?.note ?? null) : line.note || null;
  const isSameJudgement = verdict === (last?.verdict ?? null) && score === (last?.score ?? null);
  const blind = Number(
    Boolean((judges && line.blind) || (isSameJudgement && last?.blind)) && (verdict ?? score) !== null,
  );
  if (isSameJudgement && note === (last?.note ?? null) && blind === (last?.blind ?? 0)) return null;
  // One author's changes to a mark are ordered by time alone.
  return { verdict, score, note, blind, created_at: Math.max(Date.now(), (last?.created_at ?? 0) + 1) };
}

/** Each line with the sample that it names. This reads the samples' text, and so takes a while. */
async function locate(db: Reader, store: Reader, runs: readonly RunRow[], lines: readonly ReviewLine[]) {
  const located = [];
  for (const own of groupBy(lines, (line) => line.dataset).values()) {
    const run = runOfLine(runs, own[0]);
    const locator = sampleLocator(db, run, store);
    const positions: number[] = [];
    for (const line of own) positions.push(await positionOf(locator, line));
    const contents = await contentsAt(db, run.key, positions);
    const named = [];
    for (const [at, position] of positions.entries())
      named.push({
        line: own[at]!,
        sample: { ...(await locator.nameAt(position)), position, content: contents.get(position)! },
      });
    located.push({ run, named });
  }
  return located;
}

type Located = Awaited<ReturnType<typeof locate>>[number];

async function reviewsOfRun(tx: Writer, { run, named }: Located, author: string): Promise<NewReview[]> {
  const { task_key, dataset } = run;
  const positions = named.map(({ sample }) => sample.position);
  const earlier = (await readRunReviews(tx, task_key, dataset, positions)).filter((row) => row.author === author);
  const last = new Map<string, NewReview>(earlier.map((row) => [`${row.position} ${row.metric}`, row]));
  const added: NewReview[] = [];
  for (const { line, sample } of named) {
    const metric = line.metric ?? null;
    const change = changedBy(line, last.get(`${sample.position} ${metric}`));
    if (!change) continue;
    added.push({ task_key, dataset, ...sample, metric, author, ...change });
    last.set(`${sample.position} ${metric}`, added.at(-1)!);
  }
  return added;
}

/** Someone may still be reading a report that has been superseded. */
async function passOn(tx: Writer, task: TaskRow, added: readonly NewReview[]): Promise<void> {
  const seen = new Set([task.id]);
  for (let id = task.superseded_by; id !== null && !seen.has(id); ) {
    seen.add(id);
    const successor = await readTask(tx, id);
    if (successor) await followReviews(tx, added, successor.key, 'kept elsewhere');
    id = successor?.superseded_by ?? null;
  }
}

/** Stores the lines whole or not at all. Nothing is overwritten: a change is one more row. */
export async function addReviewLines(
  db: Db,
  id: string,
  given: readonly ReviewLine[],
  author: string,
): Promise<Reviewed> {
  const lines = (await withMetricIds(db, id, given)).map((line) => ({
    ...line,
    note: line.note && redactText(line.note.trim()),
  }));
  // Before the store is locked. A sample keeps its place for as long as its run lasts.
  const ahead = await db.snapshot(async (moment) =>
    locate(moment, db, await readRuns(moment, [(await requireTask(moment, id)).key]), lines),
  );
  return db.write(async (tx) => {
    const task = await requireTask(tx, id);
    const runs = await readRuns(tx, [task.key]);
    const isCurrent = ahead.every(({ run }) => runs.some(({ key }) => key === run.key));
    let added: NewReview[] = [];
    for (const own of isCurrent ? ahead : await locate(tx, db, runs, lines))
      added = added.concat(await reviewsOfRun(tx, own, author));
    await addReviews(tx, added);
    await passOn(tx, task, added);
    return { report_id: task.id, added: added.length, unchanged: lines.length - added.length };
  });
}
