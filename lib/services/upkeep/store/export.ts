import type { Db, Reader } from '@/db/executor';
import { readRereadAs } from '@/db/queries/old-readings';
import { readTaskReviews } from '@/db/queries/reviews';
import { readRuns } from '@/db/queries/runs';
import { readSavedSet, readSetSummaries } from '@/db/queries/saved-sets';
import { eachTask, readRecord } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { EXPORT_VERSION, OPENING } from '@/lib/importers/steelyard/lines';
import type { StoredSample } from '@/lib/packing/chunk';
import { requireTask } from '@/lib/services/reading/task/find';
import { scanSamples } from '@/lib/services/reading/texts/read';
import { exportDefinitions } from '../definitions/apply';

const SET_ITEMS_PER_LINE = 500;

const unlessEmpty = <Value extends object>(value: Value) => (Object.keys(value).length > 0 ? value : undefined);

function sampleLine(sample: StoredSample) {
  const { item, subset, repeat, question, input, expected, output, turns, explanations, error, tags, scores } = sample;
  return {
    type: 'sample',
    item,
    subset: subset ?? undefined,
    repeat: repeat || undefined,
    question: question ?? undefined,
    input: input ?? undefined,
    expected: expected ?? undefined,
    output: output ?? undefined,
    turns: unlessEmpty(turns),
    explanations: unlessEmpty(explanations),
    error: error ?? undefined,
    tags: unlessEmpty(tags),
    scores,
  };
}

async function taskLine(
  db: Reader,
  { key, id, status, digest, source_key, superseded_by, archived, started_at, finished_at }: TaskRow,
) {
  return {
    type: 'task',
    id,
    digest: status === 'running' ? null : digest,
    source_key,
    superseded_by,
    reread_as: (await readRereadAs(db, key)) ?? undefined,
    archived: archived === 1,
    dated_at: started_at,
    finished_at,
    record: await readRecord(db, key),
  };
}

/** Every set or, where tasks are chosen, those that were taken from them. */
async function* setLines(db: Reader, chosen: readonly TaskRow[]) {
  const isChosen = (id: string) => chosen.some((task) => task.id === id || task.source_key === id);
  for (const set of await readSetSummaries(db)) {
    if (chosen.length > 0 && !set.datasets.some(({ tasks }) => tasks.some(isChosen))) continue;
    yield { type: 'set', set };
    const { members } = (await readSavedSet(db, set.name))!;
    for (let start = 0; start < members.length; start += SET_ITEMS_PER_LINE)
      yield { type: 'set_items', items: members.slice(start, start + SET_ITEMS_PER_LINE) };
  }
}

/** Hands `write` the definitions, every task or those named with its reviews, and the sets, as they stand at one moment. */
export function exportStore(
  db: Db,
  ids: readonly string[],
  write: (text: AsyncIterable<string>) => Promise<void>,
): Promise<{ tasks: number; samples: number }> {
  return db.snapshot(async (reader) => {
    const named = await Promise.all(ids.map((id) => requireTask(reader, id)));
    const chosen = [...new Map(named.map((task) => [task.key, task])).values()].sort((a, b) => a.key - b.key);
    const counts = { tasks: 0, samples: 0 };
    let lines = 1;

    function written(...values: object[]): string {
      lines += values.length;
      return values.map((value) => `${JSON.stringify(value)}\n`).join('');
    }

    async function* text() {
      yield `${OPENING}${EXPORT_VERSION}}\n`;
      yield written({ type: 'definitions', document: await exportDefinitions(reader) });
      for await (const task of ids.length > 0 ? chosen : eachTask(reader)) {
        yield written(await taskLine(reader, task));
        counts.tasks += 1;
        for (const run of await readRuns(reader, [task.key])) {
          yield written({ type: 'run', dataset: run.dataset });
          for await (const batch of scanSamples(reader, run))
            yield written(...batch.map(({ sample }) => sampleLine(sample)));
          counts.samples += run.samples;
        }
        for (const { id: _id, task_key: _task, position: _position, ...review } of await readTaskReviews(
          reader,
          task.key,
        ))
          yield written({ type: 'review', review });
      }
      for await (const line of setLines(reader, chosen)) yield written(line);
      yield written({ type: 'end', lines: lines + 1 });
    }

    await write(text());
    return counts;
  });
}
