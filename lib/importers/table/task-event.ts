/** From the rows that were gathered for a task to its identity and its record. */
import { DateTime } from 'luxon';
import type { JsonObject, RunRecord, Snapshot, TaskStatus } from '@/lib/domain/records';
import type { ImportEvent } from '../format';
import { asCount, compact } from '../parsing/json';
import { fingerprint, taskSettings } from '../recording/settings';
import { namesStep } from './names';
import type { Entry } from './row-reader';
import type { Run, Task } from './tasks';

const MONTH_MS = 31 * 24 * 3_600_000;

export function stepOf({ settings = {} }: Pick<Entry, 'settings'>): number | undefined {
  const [, step] = Object.entries(settings).find(([name]) => namesStep(name)) ?? [];
  return asCount(step) ?? undefined;
}

export function monthsNote(earliest: number, latest: number, zone: string): string | undefined {
  if (latest - earliest <= MONTH_MS) return undefined;
  const [from, to] = [earliest, latest].map((time) => DateTime.fromMillis(time, { zone, locale: 'en-US' }).toISODate());
  return `the rows of one task are dated from ${from} to ${to}. The task takes its earliest date, so all of them count on ${from} and in no later period. If they are several runs, name each in a task column.`;
}

/** Settings that all runs share stand at the top, and others under their dataset. */
function snapshotOf(runs: Run[]): Snapshot | undefined {
  const byDataset = (of: (run: Run) => JsonObject | undefined) =>
    compact(Object.fromEntries(runs.map((run) => [run.dataset, of(run)])));
  const isShared = runs.every((run) => JSON.stringify(run.settings) === JSON.stringify(runs[0]!.settings));
  const snapshot = compact({
    settings: isShared ? runs[0]!.settings : byDataset((run) => run.settings),
    tags: byDataset((run) => Object.fromEntries(run.tags)),
  });
  return Object.keys(snapshot).length > 0 ? snapshot : undefined;
}

interface Facts {
  status: TaskStatus;
  /** The task's own start, then that of its rows in each table. */
  starts: (number | null)[];
  notes: string[];
  hasUnstableIds: boolean;
}

export function taskEvent(
  task: Task,
  { status, starts, notes, hasUnstableIds }: Facts,
): Extract<ImportEvent, { type: 'task' }> {
  const { task: chosen, system, dataset, scoring, repeat, settings } = task.first;
  const [started_at = null, ...partStarts] = starts;
  const runs = [...task.runs.values()];
  const { variant, seeds } = runs[0]!;
  const id = task.isVariant ? `${chosen}-${fingerprint(variant)}` : chosen;
  // A table with other settings is another arm, and one with other seeds a repeat: neither is a correction.
  const [leastSeed] = [...seeds.keys()].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const apart = [repeat, settings && fingerprint(settings, 16), leastSeed].filter((part) => part !== undefined);
  const keyAt = (start: number | null) => JSON.stringify(['table', system, dataset, scoring, start, ...apart]);
  const recorded = ({ dataset, reported, settings }: Run): RunRecord => ({
    dataset,
    reported,
    ...(hasUnstableIds && { unstable_ids: true }),
    ...(settings && { settings: taskSettings(settings) }),
  });
  return {
    type: 'task',
    task: task.handle,
    identity: chosen ? { id } : { sourceKey: keyAt(started_at) },
    partKeys: chosen ? [] : [...new Set(partStarts)].filter((start) => start !== started_at).map(keyAt),
    runKey: chosen ? id : keyAt(null),
    record: {
      ...{ system, framework: null, scoring, status, started_at, step: stepOf(task.first) },
      snapshot: snapshotOf(runs),
      runs: runs.map(recorded),
      notes: notes.length > 0 ? notes : undefined,
    },
  };
}
