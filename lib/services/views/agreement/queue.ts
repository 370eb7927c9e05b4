/** The random queue. Nothing that leaves this file holds a sample's scores, their explanations or its tags. */
import type { Reader } from '@/db/executor';
import { Problem } from '@/lib/domain/errors';
import { SHEET_COLUMNS } from '@/lib/domain/review';
import { nextRound } from '@/lib/domain/validation';
import { drawn, labelledStart } from '@/lib/services/reading/judges/draw';
import { isGrowing, readMarks } from '@/lib/services/reading/judges/labels';
import type { ScoredRun } from '@/lib/services/reading/judges/scored-run';
import { openUnvalidated } from '@/lib/services/reading/task/open-task';
import { samplesAt } from '@/lib/services/reading/texts/read';
import { CSV_BOM, csvRows } from '@/lib/view/csv';
import type { Download } from '../declare';
import type { QueueQuery } from './query';
import { openJudge } from './subject';
import type { Queue } from './types';

const DOWNLOADED = 120;

async function openQueue(db: Reader, query: QueueQuery) {
  const own = await openJudge(db, await openUnvalidated(db, query.report), query);
  if (!isGrowing(own.judge)) return own;
  throw new Problem('conflict', 'The task is still running. A random sample can be drawn once it has all its samples.');
}

async function* blindSamples(db: Reader, judge: ScoredRun, indexes: number[]) {
  for await (const { position, sample } of samplesAt(db, judge.run.key, indexes.map(judge.positionOf))) {
    const { item, subset, repeat, input, expected, output, turns } = sample;
    yield { item, subset, repeat, position, input, expected, output, turns };
  }
}

/** The first sample of the draw that has no label. None can be skipped, as what people skip is not random. */
export async function nextInQueue(db: Reader, query: QueueQuery): Promise<Queue> {
  const { judge, subject } = await openQueue(db, query);
  const { ends, threshold, blindAt } = await readMarks(db, judge, 'queue');
  const { start, next } = labelledStart(judge, (index) => blindAt(index) !== undefined);
  const shown = query.back ? (start.at(-1) ?? next) : next;
  const badItems = start.filter((index) => blindAt(index)!.verdict === 'bad_item').length;
  const { value: sample = null } = await blindSamples(db, judge, shown === null ? [] : [shown]).next();
  return {
    ...subject,
    labelled: start.length,
    round: Math.min(nextRound(start.length - badItems) + badItems, subject.total),
    wants: ends ? 'verdict' : !threshold ? 'score' : start.length > badItems ? 'verdict' : 'either',
    sample,
  };
}

/** The start of the draw, to be labelled elsewhere. The CSV is a sheet that imports as the queue's own labels. */
export async function downloadQueue(db: Reader, query: QueueQuery, format: 'csv' | 'jsonl'): Promise<Download> {
  const { judge, subject } = await openQueue(db, query);
  const indexes = drawn(judge, query.count ?? DOWNLOADED);
  const { report_id, dataset, judge: metric } = subject;
  const columns = ['dataset', 'subset', 'item', 'repeat', 'input', 'expected', 'output', 'turns'] as const;
  async function* text() {
    if (format === 'csv') yield CSV_BOM + csvRows([[...columns, ...SHEET_COLUMNS, 'metric', 'report_id', 'blind']]);
    for await (const { position: _, ...sample } of blindSamples(db, judge, indexes)) {
      const row = { dataset, ...sample };
      const cells = columns.map((column) => (column === 'turns' && row.turns.length === 0 ? null : row[column]));
      yield format === 'csv'
        ? csvRows([[...cells, ...SHEET_COLUMNS.map(() => null), metric, report_id, true]])
        : `${JSON.stringify(row)}\n`;
    }
  }
  return { name: `${report_id}-queue`, text: text() };
}
